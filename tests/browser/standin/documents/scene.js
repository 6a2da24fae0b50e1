import { Collection } from "../core/collection.js";
import { Document } from "./document.js";

export class Scene extends Document {
  static documentName = "Scene";

  get isView() {
    return canvas.scene === this;
  }

  async view() {
    if (canvas.initialized) await canvas.draw(this);
    return this;
  }

  activate() {
    const others = game.scenes.filter((scene) => scene.active && scene !== this);
    const batch = [...others.map(({ id }) => ({ _id: id, active: false })), { _id: this.id, active: true }];
    return Scene.updateDocuments(batch);
  }

  _onUpdate(changed) {
    if (changed.active || (changed.grid && this.isView)) this.view();
  }
}

export class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }

  get viewed() {
    return this.find((scene) => scene.isView);
  }

  get current() {
    return canvas.ready ? this.viewed : this.active;
  }
}

const SHAPES = {
  rectangle: ({ x, y, width, height }) => new PIXI.Rectangle(x, y, width, height),
  circle: ({ x, y, radius }) => new PIXI.Circle(x, y, radius),
  ellipse: ({ x, y, radiusX, radiusY }) => new PIXI.Ellipse(x, y, radiusX, radiusY),
  polygon: ({ points }) => new PIXI.Polygon(points),
};

export class RegionDocument extends Document {
  static documentName = "Region";

  get tokens() {
    return new Set(this.parent.tokens.filter((token) => token.regions.has(this)));
  }

  testPoint({ x, y }) {
    const last = this.shapes.findLast((shape) => SHAPES[shape.type](shape).contains(x, y));
    return last !== undefined && !last.hole;
  }
}
