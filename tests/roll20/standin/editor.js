/** One person's chat: the few elements that the extension relies on, and its habit of showing a message twice. */

const given = new URLSearchParams(location.search);
const me = given.get("as");
const game = new BroadcastChannel(given.get("game") ?? "chat");
const box = document.querySelector("textarea");
const send = (text) => game.postMessage({ playerid: me, text });

document.querySelector("#chatSendBtn").onclick = () => {
  send(box.value);
  box.value = "";
  box.focus();
};

document.querySelector("#textchat").onclick = (event) => {
  const command = event.target.closest("a")?.getAttribute("href");
  event.preventDefault();
  if (command) send(command);
};

game.onmessage = ({ data: { id, content, target, playerid, rolltemplate } }) => {
  if (!id || (target && target.toLowerCase() !== me && playerid !== me)) return;
  const message = document.createElement("div");
  message.className = `message ${target ? "private" : "general"}`;
  message.dataset.messageid = id;
  message.innerHTML = `<span class="by">${playerid === "API" ? "Gearwear" : playerid}:</span> `;
  if (playerid === "API") message.insertAdjacentHTML("beforeend", content);
  else message.append(rolltemplate ? "(an attack roll)" : content);
  const chat = document.querySelector("#textchat .content");
  if (content.includes("display:none")) chat.append(message.cloneNode(true));
  chat.append(message);
};
