/** In the game's tab: hands frames from the chat to the worker, and types its frames in. It holds no secret. */

const FRAME_IN_CHAT = /GEARWEAR-RELAY ([0-9A-Za-z+/ ]+)/;
const WAKE_MILLISECONDS = 20_000;
const RETRY_MILLISECONDS = 1000;

/** @type {Port | undefined} */
let port;

function start() {
  const chat = document.querySelector("#textchat");
  if (!chat || !document.querySelector("#textchat-input textarea")) {
    setTimeout(start, RETRY_MILLISECONDS);
    return;
  }
  new MutationObserver((changes) => {
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (node instanceof HTMLElement) [node, ...node.querySelectorAll(".message")].forEach(read);
    }
  }).observe(chat, { childList: true, subtree: true });
  connect();
  setInterval(() => port?.postMessage({}), WAKE_MILLISECONDS);
}

function connect() {
  port = undefined;
  if (!chrome.runtime.id) return; // The extension was reloaded, and this tab must be too.
  port = chrome.runtime.connect();
  port.onMessage.addListener(type);
  port.onDisconnect.addListener(() => {
    port = undefined;
    setTimeout(connect, RETRY_MILLISECONDS);
  });
}

/** @param {Element} message */
function read(message) {
  const frame = message.matches(".message") && FRAME_IN_CHAT.exec(message.textContent ?? "")?.[1];
  if (!frame) return;
  /** @type {HTMLElement} */ (message).style.display = "none";
  port?.postMessage({ frame });
}

/** @param {string} line */
function type(line) {
  const box = /** @type {HTMLTextAreaElement | null} */ (document.querySelector("#textchat-input textarea"));
  const send = /** @type {HTMLElement | null} */ (
    document.querySelector("#chatSendBtn") ?? document.querySelector("#textchat-input button")
  );
  if (!box || !send) return;
  const { value, selectionStart, selectionEnd } = box;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  box.value = line;
  send.click();
  // The GM may be in mid-sentence, here or elsewhere.
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
  if (document.activeElement === focused) return;
  box.blur();
  focused?.focus();
}

start();
