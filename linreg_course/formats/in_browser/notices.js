// Messages at the foot of the page. Unlike a dialog, they never take the keyboard.
const tray = document.createElement("div");
tray.className = "linreg-notices";
tray.setAttribute("role", "status");
const styles = document.createElement("link");
styles.rel = "stylesheet";
styles.href = new URL("notices.css", import.meta.url);
document.head.append(styles);
document.body.append(tray);

// Show a message in place of the last on its topic. `buttons` maps labels to actions.
export function tell(topic, text, buttons = { OK() {} }) {
  withdraw(topic);
  const notice = tray.appendChild(document.createElement("div"));
  notice.dataset.topic = topic;
  notice.appendChild(document.createElement("p")).textContent = text;
  for (const [label, action] of Object.entries(buttons)) {
    const button = notice.appendChild(document.createElement("button"));
    button.textContent = label;
    button.onclick = async () => {
      notice.remove();
      try {
        await action();
      } catch (error) {
        tell(topic, `That did not work: ${error.message}`);
      }
    };
  }
}

export function withdraw(topic) {
  tray.querySelector(`[data-topic=${topic}]`)?.remove();
}
