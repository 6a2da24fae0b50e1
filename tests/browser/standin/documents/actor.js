import { Document, OWNERSHIP } from "./document.js";

export class Actor extends Document {
  static documentName = "Actor";

  /** Whether this is the synthetic actor of an unlinked token. */
  get isToken() {
    return this.parent !== null;
  }

  get token() {
    return this.parent;
  }

  get itemTypes() {
    const types = game.system.documentTypes.Item;
    return Object.fromEntries(
      Object.keys(types).map((type) => [type, this.items.filter((i) => i.type === type)]),
    );
  }

  getUserLevel(user = game.user) {
    return this.ownership[user.id] ?? this.ownership.default ?? OWNERSHIP.NONE;
  }

  getRollData() {
    return this.system;
  }

  getDependentTokens({ scenes = game.scenes.contents, linked = false } = {}) {
    if (this.isToken) return [scenes].flat().includes(this.token.parent) ? [this.token] : [];
    const depends = (token) => token.actorId === this.id && (token.actorLink || !linked);
    return [scenes].flat().flatMap((scene) => scene.tokens.filter(depends));
  }

  /** On the viewed scene only. A base actor's include its unlinked tokens. */
  getActiveTokens(linked = false, asDocuments = false) {
    if (!canvas.ready) return [];
    const tokens = this.getDependentTokens({ scenes: canvas.scene, linked });
    return asDocuments ? tokens : tokens.map((token) => token.object).filter(Boolean);
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }

  prepareData() {
    super.prepareData();
    if (game.release.generation >= 14) this.applyActiveEffects("final");
  }

  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    if (game.release.generation >= 14) this.applyActiveEffects("initial");
    else this.applyActiveEffects();
  }

  applyActiveEffects(phase = "initial") {
    for (const effect of this.allApplicableEffects()) if (effect.active) effect._applyTo(this, phase);
  }
}

export class Item extends Document {
  static documentName = "Item";

  get actor() {
    return this.parent;
  }

  get isOwned() {
    return this.isEmbedded;
  }
}
