import { TokenHUD } from "../ui/token-hud.js";
import { drawGround } from "./ground.js";

/** Real PIXI, but with no ticker. WebGL is slow in software, so pixels are drawn only for a test that looks. */
export class Canvas {
  initialized = false;
  ready = false;
  scene = null;
  #renderer;
  #scheduled = false;

  get grid() {
    return this.scene?.grid ?? null;
  }

  get dimensions() {
    if (!this.scene) return null;
    const { width, height, grid } = this.scene;
    return { width, height, size: grid.size, distance: grid.distance, uiScale: grid.size / 100 };
  }

  get app() {
    const view = document.getElementById("board");
    this.#renderer ??= new PIXI.Renderer({
      view,
      width: innerWidth,
      height: innerHeight,
      background: "#15171c",
    });
    return { view, stage: this.stage, renderer: this.#renderer };
  }

  async initialize() {
    const view = Object.assign(document.getElementById("board"), { width: innerWidth, height: innerHeight });
    // Pointer events are handled below. PIXI's own, like its other services, would keep a ticker running.
    PIXI.extensions.remove(PIXI.EventSystem, PIXI.AccessibilityManager, PIXI.Prepare);
    this.stage = new PIXI.Container();
    this.ground = this.stage.addChild(new PIXI.Graphics());
    this.tokens = this.stage.addChild(new TokenLayer());
    this.interface = this.stage.addChild(new PIXI.Container());
    this.hud = { token: this.tokens.hud };
    this.initialized = true;
    view.addEventListener("pointermove", (event) => this.tokens.hover(this.#tokenAt(event)));
    view.addEventListener("pointerleave", () => this.tokens.hover(null));
    view.addEventListener("click", (event) => this.#tokenAt(event)?.control());
    // A module may draw at any time, and then something has usually changed in the page too.
    new MutationObserver(() => this.invalidate()).observe(document.body, { childList: true, subtree: true });
    if (game.scenes.active) await this.draw(game.scenes.active);
  }

  async draw(scene) {
    if (this.ready) Hooks.callAll("canvasTearDown", this);
    this.ready = false;
    for (const token of this.tokens.placeables) token.destroy();
    this.scene = scene;
    Hooks.callAll("canvasInit", this);
    drawGround(this.ground, scene);
    await Promise.all(scene.tokens.map((token) => this.tokens.place(token)));
    this.ready = true;
    Hooks.callAll("canvasReady", this);
    this.invalidate();
  }

  /** Without `x` and `y`, zooming keeps the scene's corner in the screen's. */
  pan({ x, y, scale = this.stage.scale.x } = {}) {
    this.stage.scale.set(scale);
    if (x !== undefined) this.stage.position.set(innerWidth / 2 - x * scale, innerHeight / 2 - y * scale);
    document.getElementById("hud").style.transform =
      `translate(${this.stage.x}px, ${this.stage.y}px) scale(${scale})`;
    Hooks.callAll("canvasPan", this, { x, y, scale });
    this.invalidate();
  }

  clientCoordinatesFromCanvas(point) {
    return this.stage.toGlobal(point);
  }

  invalidate() {
    if (!this.initialized || this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#refreshTokens();
    });
  }

  #refreshTokens() {
    for (const token of this.tokens.placeables) token.applyRenderFlags();
  }

  paint() {
    if (!this.initialized) return;
    this.#refreshTokens();
    this.app.renderer.render(this.stage);
  }

  #tokenAt({ clientX, clientY }) {
    const { x, y } = this.stage.toLocal({ x: clientX, y: clientY });
    return this.tokens.placeables.findLast((token) => token.visible && token.bounds.contains(x, y)) ?? null;
  }
}

class TokenLayer extends PIXI.Container {
  hud = new TokenHUD();

  get placeables() {
    return [...this.children];
  }

  get controlled() {
    return this.children.filter((token) => token.controlled);
  }

  get(id) {
    return this.children.find((token) => token.id === id);
  }

  place(document) {
    return this.addChild(new CONFIG.Token.objectClass(document)).draw();
  }

  hover(target) {
    for (const token of this.placeables) if (token !== target) token._setHover(false);
    target?._setHover(true);
  }
}
