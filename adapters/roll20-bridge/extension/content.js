/** The content script: passes frames between the game's chat and the worker. It holds no secret. */

const FRAME_IN_CHAT = /GEARWEAR-RELAY ([0-9A-Za-z+/ ]+)/;
const WAKE_MILLISECONDS = 20_000;
const RETRY_MILLISECONDS = 1000;

/** @type {Port | undefined} */
let port;
/** @type {Element | null} */
let chat = null;

const chatObserver = new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    // A popped-out window has its own `Element` class, so `instanceof` would miss its nodes.
    if (node.nodeType === Node.ELEMENT_NODE) readFrames(/** @type {Element} */ (node));
  }
});

/**
 * Find the chat and watch it. Roll20 builds it late, and popping it out moves its elements to another window.
 * A tab that has lost the chat disconnects, so that another tab can relay.
 */
function findChat() {
  const isElsewhere = chat?.isConnected && chat.ownerDocument.defaultView;
  const found = document.getElementById("textchat") ?? (isElsewhere ? chat : null);
  const isNew = found !== chat;
  chat = found;
  if (chat && inputOf(chat)) connect();
  else disconnect();
  if (!isNew) return;
  chatObserver.disconnect();
  if (!chat) return;
  chatObserver.observe(chat, { childList: true, subtree: true });
  readFrames(chat);
}

/**
 * The text box and Send button in the chat's window, if both are there.
 * @param {Element} log
 */
function inputOf({ ownerDocument: page }) {
  const box = page.querySelector("#textchat-input textarea");
  const send = page.querySelector("#chatSendBtn") ?? page.querySelector("#textchat-input button");
  return box && send && /** @type {{box: HTMLTextAreaElement, send: HTMLElement}} */ ({ box, send });
}

function connect() {
  // The id is gone once the extension has been reloaded. This tab cannot connect until it is reloaded too.
  if (port || !chrome.runtime.id) return;
  port = chrome.runtime.connect();
  port.onMessage.addListener(sendLine);
  port.onDisconnect.addListener(() => {
    port = undefined;
  });
}

function disconnect() {
  port?.disconnect();
  port = undefined;
}

/**
 * Hide each frame in an element, and pass it to the worker.
 * @param {Element} element
 */
function readFrames(element) {
  for (const message of [element, ...element.querySelectorAll(".message")]) {
    const frame = message.matches(".message") && FRAME_IN_CHAT.exec(message.textContent ?? "")?.[1];
    if (!frame) continue;
    /** @type {HTMLElement} */ (message).style.display = "none";
    port?.postMessage({ frame });
  }
}

/**
 * Post a line through the chat's own text box.
 * @param {string} line
 */
function sendLine(line) {
  const input = chat && inputOf(chat);
  if (!input) return;
  const { box, send } = input;
  const page = box.ownerDocument;
  const { value, selectionStart, selectionEnd } = box;
  const focused = /** @type {HTMLElement | null} */ (page.activeElement);
  box.value = line;
  send.click();
  // Put back the text and the focus, since the GM may be typing.
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
  if (page.activeElement === focused) return;
  box.blur();
  focused?.focus();
}

new MutationObserver(findChat).observe(document, { childList: true, subtree: true });
// Poll as well, since the observer sees nothing when a popped-out window closes or Chrome ends the worker.
setInterval(findChat, RETRY_MILLISECONDS);
setInterval(() => port?.postMessage({}), WAKE_MILLISECONDS);
findChat();
