// The places to answer without code. Each has an element, and `show` to put a stored answer in it.
(() => {
  const { make, button, numbers } = Work;

  // A phone's number pad has no minus sign or slash.
  function padKeys(inputs, changed) {
    let input = inputs[0];
    for (const each of inputs) each.addEventListener("focus", () => (input = each));
    const key = (label, name, edit) => {
      const element = button(label, () => {
        input.value = edit(input.value);
        input.focus();
        changed();
      });
      element.setAttribute("aria-label", name);
      element.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the pad up
      return element;
    };
    return make(
      "span",
      { className: "pad-keys" },
      key("±", "Change the sign", (text) => (/^[-−]/.test(text) ? text.slice(1) : `-${text}`)),
      key("/", "Fraction bar", (text) => `${text}/`),
    );
  }

  // Its answer is a list of texts, one for each number.
  function numberField({ label, name, size, note }, onChange) {
    const inputs = Array.from({ length: size }, (_, i) =>
      make("input", {
        type: "text",
        inputMode: "decimal",
        autocomplete: "off",
        spellcheck: false,
        "aria-label": `${name}${size > 1 ? `, number ${i + 1} of ${size}` : ""}, ${note}`,
        oninput: changed,
      }));
    const reading = make("span", { className: "reading" });
    const texts = () => inputs.map((input) => input.value);

    function changed() {
      onChange(texts().some((text) => text.trim()) ? texts() : undefined);
    }

    function spread(text) {
      const parts = size > 1 && numbers.items(text, size);
      if (parts) onChange(parts);
      return parts;
    }

    const element = make(
      "div",
      { className: size > 1 ? "numbers several" : "numbers" },
      make("span", { className: "name" }, label, " ="),
      ...inputs,
      padKeys(inputs, changed),
      make("span", { className: "note" }, size > 1 ? `${size} numbers, ${note}` : note, reading),
    );
    element.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      if (!numbers.read(text) && spread(text)) event.preventDefault();
    });
    return {
      element,
      inputs,
      // A whole list typed into the first box moves into the others.
      tidy() {
        const [first, ...rest] = texts();
        if (!rest.join("") && !numbers.read(first)) spread(first);
      },
      show(stored = []) {
        inputs.forEach((input, i) => input.value !== (stored[i] ?? "") && (input.value = stored[i] ?? ""));
        const values = stored.map(numbers.read);
        const isUnusual = values.length && values.every(Boolean) && /[,/' ]/.test(stored.map((t) => t.trim()).join(""));
        const shown = isUnusual && values.map(({ value }) => Number(value.toPrecision(7))).join("; ");
        reading.textContent = shown ? `. Read as ${shown.replaceAll("-", "−")}` : "";
      },
    };
  }

  // Why these texts cannot be checked yet, if they cannot.
  function unreadable(texts = [], size) {
    const bad = texts.find((text) => text.trim() && !numbers.read(text));
    if (bad) return `“${bad}” is not a number. Write it like 2.5, 2,5 or 5/2.`;
    if (texts.length === size && texts.every(numbers.read)) return;
    return size > 1 ? "Put a number in each box." : "Type a number first.";
  }

  // The prompt's own list of options becomes the buttons. Failing a list, their letters do.
  function choiceField({ name, options, after }, onChange) {
    const letterOf = (item) => item.querySelector("strong")?.textContent.toLowerCase().replace(/[().]/g, "");
    let list = after.previousElementSibling;
    while (list && !list.matches("ul, .answer")) list = list.previousElementSibling;
    const items = new Map([...(list?.matches("ul") ? list.children : [])].map((item) => [letterOf(item), item]));
    const isListed = items.size === options.length && options.every((option) => items.has(option));
    if (isListed) list.remove();
    const element = make("div", { className: "options", role: "radiogroup", "aria-label": name });
    for (const value of isListed ? items.keys() : options) {
      const input = make("input", { type: "radio", name: after.id, value, onchange: () => onChange(value) });
      const words = isListed ? items.get(value).childNodes : [make("strong", {}, value)];
      element.append(make("label", {}, input, make("div", {}, ...words)));
    }
    return {
      element,
      show(stored) {
        for (const input of element.querySelectorAll("input")) input.checked = input.value === stored;
      },
    };
  }

  function textField({ name }, onChange) {
    const oninput = () => onChange(element.value || undefined);
    const element = make("textarea", { className: "sentences", rows: 5, "aria-label": name, oninput });
    return {
      element,
      show(stored = "") {
        if (element.value !== stored) element.value = stored;
      },
    };
  }

  Work.fields = { numberField, unreadable, choiceField, textField };
})();
