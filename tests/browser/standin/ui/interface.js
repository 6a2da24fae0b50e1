/** The fixed parts of the screen: scene controls, players and chat. */

import { escapeHTML } from "../core/utils.js";
import { ApplicationV2 } from "./application-v2.js";
import { fromHTML } from "./frame.js";

export function drawInterface() {
  Object.assign(ui, { controls: new SceneControls(), players: new Players(), chat: new ChatLog() });
  ui.controls.render({ force: true });
  ui.players.render({ force: true });
  for (const message of game.messages) ui.chat.postOne(message);
  Hooks.on("userConnected", () => ui.players.render());
}

const FRAMELESS = { frame: false, positioned: false };

class SceneControls extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "scene-controls", tag: "nav", window: FRAMELESS };

  /** As in Foundry, modules are asked for their tools again only on `render({reset: true})`. */
  async _renderHTML(_context, { isFirstRender, reset }) {
    if (isFirstRender || reset) {
      const select = { name: "select", title: "Select Tokens", icon: "fa-solid fa-expand", order: 1 };
      this.controls = { tokens: { name: "tokens", title: "Token Controls", tools: { select } } };
      Hooks.callAll("getSceneControlButtons", this.controls);
    }
    const tools = Object.values(this.controls.tokens.tools).filter(({ visible }) => visible !== false);
    return tools.sort((a, b) => a.order - b.order).map(toolButton);
  }

  _replaceHTML(buttons, content) {
    content.replaceChildren(...buttons);
  }
}

function toolButton(tool) {
  const button = fromHTML(
    `<button type="button" class="control tool ${tool.icon}" data-tool="${tool.name}">`,
  );
  button.ariaLabel = game.i18n.localize(tool.title);
  button.addEventListener("click", (event) => tool.onChange?.(event, true));
  return button;
}

class Players extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "players", tag: "aside", window: FRAMELESS };

  async _renderHTML() {
    const row = ({ id, name }) => `<li class="player" data-user-id="${id}">${escapeHTML(name)}</li>`;
    const rows = game.users.filter((user) => user.active).map(row);
    return `<div id="players-active"><ol class="players-list">${rows.join("")}</ol></div>`;
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }
}

class ChatLog {
  #log = document.querySelector("#chat .chat-log");

  postOne(message) {
    if (!message.visible) return;
    this.#log.append(draw(message));
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  updateMessage(message) {
    this.#find(message.id)?.replaceWith(draw(message));
  }

  deleteMessage(id) {
    this.#find(id)?.remove();
  }

  #find(id) {
    return this.#log.querySelector(`[data-message-id="${id}"]`);
  }
}

function draw(message) {
  const { id, alias, flavor, content, rolls, whisper, isContentVisible } = message;
  const element = fromHTML(`<li class="chat-message message" data-message-id="${id}">
    <header class="message-header">
      <h4 class="message-sender">${escapeHTML(alias)}</h4><span class="flavor-text">${flavor}</span>
    </header>
    <div class="message-content"></div></li>`);
  element.classList.toggle("whisper", whisper.length > 0);
  const body = content || rolls.map((roll) => roll.html).join("");
  element.lastElementChild.innerHTML = isContentVisible ? body : "???";
  Hooks.callAll("renderChatMessageHTML", message, element, {});
  return element;
}
