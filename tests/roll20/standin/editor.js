/** A stand-in for one person's chat, with the elements that the extension uses. It shows each frame twice. */

const given = new URLSearchParams(location.search);
const me = given.get("as");
const game = new BroadcastChannel(given.get("game") ?? "chat");
const isGM = ["gm", "cogm"].includes(me);
let chat = document.querySelector("#textchat");
let input = document.querySelector("#textchat-input");
const send = (text) => game.postMessage({ playerid: me, text });

function listen() {
  const box = input.querySelector("textarea");
  input.querySelector("button").onclick = () => {
    send(box.value);
    box.value = "";
    box.focus();
  };
  chat.onclick = (event) => {
    const command = event.target.closest("a")?.getAttribute("href");
    event.preventDefault();
    if (command) send(command);
  };
}

/** Put new elements in place of the chat's. */
window.rebuild = () => {
  [chat, input] = [chat, input].map((old) => {
    const made = old.cloneNode(true);
    old.replaceWith(made);
    return made;
  });
  listen();
};

/** Move the chat's elements into a window of their own. They come back when it closes. */
window.popOut = async (address) => {
  const child = window.open(address, "chat", "width=300,height=700");
  if (address) await new Promise((resolve) => child.addEventListener("load", resolve));
  child.document.body.append(chat, input);
  child.onbeforeunload = () => document.body.append(chat, input);
};

listen();

game.onmessage = ({ data: { id, content, target, playerid, rolltemplate } }) => {
  const isForMe = !target || playerid === me || (target === "gm" ? isGM : target.toLowerCase() === me);
  if (!id || !isForMe) return;
  const message = chat.ownerDocument.createElement("div");
  message.className = `message ${target ? "private" : "general"}`;
  message.dataset.messageid = id;
  message.innerHTML = `<span class="by">${playerid === "API" ? "Gearwear" : playerid}:</span> `;
  if (playerid === "API") message.insertAdjacentHTML("beforeend", content);
  else message.append(rolltemplate ? "(an attack roll)" : content);
  const log = chat.querySelector(".content");
  if (content.includes("display:none")) log.append(message.cloneNode(true));
  log.append(message);
};
