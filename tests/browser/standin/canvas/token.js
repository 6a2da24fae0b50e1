const FLAGS = ["State", "Visibility", "Position", "Size", "Bars", "Effects"].map((name) => `refresh${name}`);
const COLORS = ["#8c4a3c", "#3f6b8c", "#6b5a8e", "#4d7a5a", "#96733a"];

/** A token on the canvas. Its data is `document`. */
export class Token extends PIXI.Container {
  hover = false;
  controlled = false;
  isPreview = false;
  #flags = {};

  renderFlags = {
    set: (flags) => {
      for (const flag of Object.keys(flags).filter((name) => flags[name])) {
        if (![...FLAGS, "refresh", "redraw"].includes(flag))
          throw new Error(`"${flag}" is not a render flag`);
        for (const each of flag === "refresh" ? FLAGS : [flag]) this.#flags[each] = true;
      }
      canvas.invalidate();
    },
  };

  constructor(document) {
    super();
    this.document = document;
    this.name = document.name;
  }

  get id() {
    return this.document.id;
  }

  get actor() {
    return this.document.actor;
  }

  get scene() {
    return this.document.parent;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get isVisible() {
    return !this.document.hidden || game.user.isGM;
  }

  get w() {
    return this.document.width * this.scene.grid.size;
  }

  get h() {
    return this.document.height * this.scene.grid.size;
  }

  get bounds() {
    return new PIXI.Rectangle(this.document.x, this.document.y, this.w, this.h);
  }

  get center() {
    return this.document.getCenterPoint();
  }

  /** Destroys every child first, those of modules too. */
  async draw() {
    for (const child of this.removeChildren()) child.destroy({ children: true });
    this.mesh = this.addChild(new PIXI.Sprite(PIXI.Texture.from(portrait(this.document))));
    this.border = this.addChild(new PIXI.Graphics());
    const style = {
      fontFamily: "sans-serif",
      fontSize: 14,
      fill: "#fff",
      stroke: "#111",
      strokeThickness: 3,
    };
    this.nameplate = this.addChild(new PIXI.Text(this.document.name, { ...style, lineJoin: "round" }));
    this.nameplate.roundPixels = true;
    this.nameplate.anchor.set(0.5, 0);
    this.position.set(this.document.x, this.document.y);
    Hooks.callAll("drawToken", this);
    return this.refresh();
  }

  refresh() {
    this.renderFlags.set({ refresh: true });
    return this;
  }

  applyRenderFlags() {
    const flags = this.#flags;
    this.#flags = {};
    if (flags.redraw) {
      this.draw();
      this.applyRenderFlags();
    } else if (Object.keys(flags).length) {
      this.#layOut();
      Hooks.callAll("refreshToken", this, flags);
    }
  }

  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    this.#change("controlled", true, "controlToken");
    return true;
  }

  release() {
    this.#change("controlled", false, "controlToken");
  }

  destroy() {
    if (canvas.tokens.hud.object === this) canvas.tokens.hud.close();
    Hooks.callAll("destroyToken", this);
    super.destroy({ children: true });
  }

  _setHover(hovered) {
    this.#change("hover", hovered, "hoverToken");
  }

  #change(state, value, hook) {
    if (this[state] === value) return;
    this[state] = value;
    this.renderFlags.set({ refreshState: true });
    Hooks.callAll(hook, this, value);
  }

  #layOut() {
    const { w, h, document } = this;
    this.position.set(document.x, document.y);
    this.visible = this.isVisible;
    Object.assign(this.mesh, { width: w, height: h, alpha: document.hidden ? 0.5 : 1 });
    this.nameplate.text = document.name;
    this.nameplate.position.set(w / 2, h + 2);
    this.border.clear();
    if (!this.hover && !this.controlled) return;
    this.border.lineStyle(2, this.controlled ? 0xff9829 : 0xf1d836).drawRect(0, 0, w, h);
  }
}

/** A disc with the token's initials, or a car seen from above. */
function portrait({ name, actor }) {
  const image = Object.assign(document.createElement("canvas"), { width: 200, height: 200 });
  const pen = image.getContext("2d", { willReadFrequently: true });
  const fill = (color, shape, ...measures) => {
    pen.beginPath();
    pen[shape](...measures);
    pen.fillStyle = color;
    pen.fill();
  };
  const color = COLORS[[...name].reduce((sum, letter) => sum + letter.codePointAt(0), 0) % COLORS.length];
  if (actor?.type === "vehicle") {
    for (const x of [34, 134]) fill("#111214", "roundRect", x, 54, 32, 92, 5);
    fill("#6f97b3", "roundRect", 8, 59, 184, 82, [16, 28, 28, 16]);
    fill("#1d2730", "roundRect", 42, 66, 102, 68, [12, 22, 22, 12]);
    fill("#86adc7", "roundRect", 58, 69, 62, 62, 8);
    for (const y of [68, 118]) fill("#f4e7b0", "roundRect", 181, y, 6, 14, 3);
    return image;
  }
  fill("#1a1a1c", "arc", 100, 100, 94, 0, 2 * Math.PI);
  fill("#d8c9a3", "arc", 100, 100, 90, 0, 2 * Math.PI);
  fill(color, "arc", 100, 100, 82, 0, 2 * Math.PI);
  const initials = (name.match(/(?<!\S)[\p{L}\p{N}]/gu) ?? []).slice(0, 2).join("");
  Object.assign(pen, { fillStyle: "#f6f0e0", font: "bold 68px sans-serif", textAlign: "center" });
  pen.fillText(initials.toUpperCase(), 100, 124);
  return image;
}
