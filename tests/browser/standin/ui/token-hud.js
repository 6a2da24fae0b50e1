import { ApplicationV2 } from "./application-v2.js";

export class TokenHUD extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "token-hud",
    tag: "form",
    classes: ["placeable-hud"],
    window: { frame: false, positioned: false },
  };

  object = null;

  get document() {
    return this.object?.document;
  }

  get actor() {
    return this.object?.actor;
  }

  async bind(token) {
    if (!token.isOwner) throw new Error(`Only an owner of ${token.name} gets its HUD`);
    this.object = token;
    await this.render({ force: true });
  }

  async _renderHTML() {
    const icon = (name) =>
      `<button type="button" class="control-icon"><i class="fa-solid fa-${name}"></i></button>`;
    return `<div class="col left">${icon("gear")}</div><div class="col middle"></div>
      <div class="col right">${icon("bullseye")}</div>`;
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
    const { x, y, w, h } = this.object;
    Object.assign(content.style, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${h}px` });
  }

  _insertElement(element) {
    document.getElementById("hud").append(element);
  }

  _onClose() {
    this.object = null;
  }
}
