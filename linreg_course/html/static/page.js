// Lets the keyboard reach whatever scrolls sideways, such as a wide formula on a phone.
(() => {
  const SCROLLERS = ".formula-body, .output.text_html, .pst-scrollable-table-container, pre";

  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  document.fonts.ready.then(() => {
    for (const element of document.querySelectorAll(SCROLLERS)) observer.observe(element);
  });
})();

// On a phone each sidebar is a drawer, into which the theme moves the sidebar's contents.
for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
  const close = { type: "button", className: "drawer-close", textContent: "Close" };
  drawer.nextElementSibling.prepend(Object.assign(document.createElement("button"), close));
  drawer.addEventListener("click", ({ target }) => {
    if (target.closest("a[href], .drawer-close")) drawer.close();
  });
}

// Browsers let Python run only on a page that comes from a server.
if (location.protocol === "file:") {
  for (const link of document.querySelectorAll("a.in-browser")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      link.replaceWith("To run this in the browser, open the site with “make serve” instead of from disk.");
    });
  }
}
