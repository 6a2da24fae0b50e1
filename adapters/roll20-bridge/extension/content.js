/** In the game's tab: hands frames from the chat to the worker, and types its frames in. It holds no secret. */

const FRAME_IN_CHAT = /GEARWEAR-RELAY ([0-9A-Za-z+/ ]+)/;
const WAKE_MILLISECONDS = 20_000;
const RETRY_MILLISECONDS = 1000;

/** @type {Port | undefined} */
let port;
/** @type {Element | null} */
let chat = null;

const messages = new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    // A popped-out window has its own `Element` class, so `instanceof` would miss its nodes.
    if (node.nodeType === Node.ELEMENT_NODE) readAll(/** @type {Element} */ (node));
  }
});

/**
 * Follow the chat. Roll20 builds it late, and popping it out moves its elements to another window.
 * A tab that has lost it hangs up, so that one that has it can relay.
 */
function follow() {
  const isElsewhere = chat?.isConnected && chat.ownerDocument.defaultView;
  const found = document.getElementById("textchat") ?? (isElsewhere ? chat : null);
  const isNew = found !== chat;
  chat = found;
  if (chat && inputOf(chat)) connect();
  else hangUp();
  if (!isNew) return;
  messages.disconnect();
  if (!chat) return;
  messages.observe(chat, { childList: true, subtree: true });
  readAll(chat);
}

/** @param {Element} log */
function inputOf({ ownerDocument: page }) {
  const box = page.querySelector("#textchat-input textarea");
  const send = page.querySelector("#chatSendBtn") ?? page.querySelector("#textchat-input button");
  return box && send && /** @type {{box: HTMLTextAreaElement, send: HTMLElement}} */ ({ box, send });
}

function connect() {
  // With no id, the extension was reloaded, and this tab must be too.
  if (port || !chrome.runtime.id) return;
  port = chrome.runtime.connect();
  port.onMessage.addListener(type);
  port.onDisconnect.addListener(() => {
    port = undefined;
  });
}

function hangUp() {
  port?.disconnect();
  port = undefined;
}

/** @param {Element} element */
function readAll(element) {
  for (const message of [element, ...element.querySelectorAll(".message")]) {
    const frame = message.matches(".message") && FRAME_IN_CHAT.exec(message.textContent ?? "")?.[1];
    if (!frame) continue;
    /** @type {HTMLElement} */ (message).style.display = "none";
    port?.postMessage({ frame });
  }
}

/** @param {string} line */
function type(line) {
  const input = chat && inputOf(chat);
  if (!input) return;
  const { box, send } = input;
  const page = box.ownerDocument;
  const { value, selectionStart, selectionEnd } = box;
  const focused = /** @type {HTMLElement | null} */ (page.activeElement);
  box.value = line;
  send.click();
  // The GM may be in mid-sentence, here or elsewhere.
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
  if (page.activeElement === focused) return;
  box.blur();
  focused?.focus();
}

new MutationObserver(follow).observe(document, { childList: true, subtree: true });
// Neither a closed window nor a worker that Chrome has ended changes this document.
setInterval(follow, RETRY_MILLISECONDS);
setInterval(() => port?.postMessage({}), WAKE_MILLISECONDS);
follow();
