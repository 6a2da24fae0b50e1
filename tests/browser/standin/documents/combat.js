import { Document } from "./document.js";

/** Turns go in the order in which the combatants were added. */
export class Combat extends Document {
  static documentName = "Combat";

  #state = this.current;

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }

  get started() {
    return this.round > 0;
  }

  get turns() {
    return this.combatants.contents;
  }

  get combatant() {
    return this.turns[this.turn];
  }

  get current() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  startCombat() {
    return this.#advance("combatStart", { round: 1, turn: 0 });
  }

  nextTurn() {
    if (this.turn + 1 >= this.turns.length) return this.nextRound();
    return this.#advance("combatTurn", { round: this.round, turn: this.turn + 1 });
  }

  nextRound() {
    return this.#advance("combatRound", { round: this.round + 1, turn: 0 });
  }

  /** These hooks fire on the initiator only, before saving. */
  #advance(hook, changes) {
    Hooks.callAll(hook, this, changes, { direction: 1 });
    return this.update(changes);
  }

  _onUpdate(changed) {
    if (!("round" in changed || "turn" in changed)) return;
    const prior = this.#state;
    this.#state = this.current;
    Hooks.callAll("combatTurnChange", this, prior, this.current);
  }
}

export class Combatant extends Document {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }
}
