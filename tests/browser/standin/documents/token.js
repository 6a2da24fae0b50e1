import { mergeInto } from "../core/changes.js";
import { Document, OWNERSHIP } from "./document.js";
import { measurePath, planLegs, positionOf } from "./movement.js";

export class TokenDocument extends Document {
  static documentName = "Token";

  #synthetic = null;
  #madeFrom = {};

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get isLinked() {
    return this.actorLink;
  }

  /** An unlinked token's actor is its base actor, overlaid with the token's delta. */
  get actor() {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    const delta = JSON.stringify(this._source.delta);
    if (this.#madeFrom.base !== base._source || this.#madeFrom.delta !== delta) {
      this.#madeFrom = { base: base._source, delta };
      const source = applyDelta(base.toObject(), this._source.delta);
      this.#synthetic = this.#synthetic?._adopt(source) ?? new Actor.implementation(source, { parent: this });
      this.#synthetic.prepareData();
    }
    return this.#synthetic;
  }

  /** The placeable, which exists only while this tab views the scene. */
  get object() {
    return (this.parent?.isView && canvas.tokens.get(this.id)) || null;
  }

  get isSecret() {
    return (
      this.disposition === CONST.TOKEN_DISPOSITIONS.SECRET && !this.testUserPermission(game.user, "OBSERVER")
    );
  }

  get regions() {
    const center = this.getCenterPoint(this._source);
    return new Set(this.parent.regions.filter((region) => region.testPoint(center)));
  }

  get movementHistory() {
    return [];
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }

  getCenterPoint({ x = this.x, y = this.y, elevation = this.elevation } = {}) {
    const { size } = this.parent.grid;
    return { x: x + (this.width * size) / 2, y: y + (this.height * size) / 2, elevation };
  }

  measureMovementPath(waypoints) {
    return measurePath(this.parent.grid, waypoints);
  }

  /** Makes one update, and so one `moveToken`, per checkpoint. */
  async move(waypoints, { method = "api", ...options } = {}) {
    for (const movement of planLegs(this, [waypoints].flat(), method)) {
      if (!Hooks.call("preMoveToken", this, movement, options)) return false;
      const { x, y, elevation } = movement.destination;
      await super.update({ x, y, elevation }, { ...options, _movement: { [this.id]: movement } });
    }
    return true;
  }

  async update(changes, options = {}) {
    const { x, y, elevation, ...rest } = changes;
    if ((x ?? y ?? elevation) === undefined) return super.update(changes, options);
    await this.move(
      positionOf({ ...this._source, ...JSON.parse(JSON.stringify({ x, y, elevation })) }),
      options,
    );
    return (await super.update(rest, options)) ?? this;
  }

  /** Whoever holds the synthetic actor or one of its items must see changes without asking again. */
  _refreshActor() {
    return this.#synthetic && this.actor;
  }

  _onCreate() {
    if (this.parent.isView) canvas.tokens.place(this);
  }

  _onUpdate(changed, options) {
    // While the hooks run, a moving token is still where its animation starts.
    const origin = options._movement?.[this.id]?.origin;
    if (origin) Object.assign(this, { x: origin.x, y: origin.y });
    const resized = "width" in changed || "height" in changed;
    this.object?.renderFlags.set({ refreshState: true, refreshPosition: true, refreshSize: resized });
    if ("actorLink" in changed || "actorId" in changed) this.object?.renderFlags.set({ redraw: true });
  }

  _afterUpdateHooks(options, userId) {
    const movement = options._movement?.[this.id];
    if (!movement) return;
    if (game.release.generation >= 14) {
      Object.assign(movement, { finished: Promise.resolve(true), animation: { ended: Promise.resolve() } });
    }
    Hooks.callAll("moveToken", this, Object.freeze(movement), options, game.users.get(userId));
    Object.assign(this, { x: this._source.x, y: this._source.y });
  }

  _onDelete() {
    this.object?.destroy();
  }
}

function applyDelta(base, { items, effects, ...overrides }) {
  const overlay = (inherited, own) => {
    const byId = new Map([...inherited, ...own].map((each) => [each._id, each]));
    return [...byId.values()].filter((each) => !each._tombstone);
  };
  return {
    ...mergeInto(base, overrides),
    items: overlay(base.items, items),
    effects: overlay(base.effects, effects),
  };
}
