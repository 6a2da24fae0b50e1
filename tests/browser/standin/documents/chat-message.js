import { Roll } from "../core/roll.js";
import { Document, OWNERSHIP } from "./document.js";

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  static migrateData(source) {
    const idOf = (user) => user?.id ?? user;
    return {
      ...source,
      author: idOf(source.author) ?? game.userId,
      timestamp: source.timestamp || Date.now(),
      whisper: source.whisper.map(idOf),
      rolls: source.rolls.map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll))),
    };
  }

  static getSpeaker({ actor, token, alias } = {}) {
    const speaking = token?.actor ?? actor ?? game.user.character;
    const placed = token?.document ?? token ?? speaking?.token ?? speaking?.getActiveTokens(true, true)[0];
    return {
      scene: placed?.parent.id ?? canvas.scene?.id ?? null,
      actor: speaking?.id ?? null,
      token: placed?.id ?? null,
      alias: alias ?? placed?.name ?? speaking?.name ?? game.user.name,
    };
  }

  static getSpeakerActor({ scene, token, actor }) {
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor) ?? null;
  }

  static getWhisperRecipients(name) {
    return game.users.filter((user) => (name.toUpperCase() === "GM" ? user.isGM : user.name === name));
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get alias() {
    return this.speaker.alias ?? this.author?.name;
  }

  get isAuthor() {
    return this.author === game.user;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  /** Every tab has every message; this only governs display. */
  get visible() {
    return this.isRoll || this.isContentVisible;
  }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  getUserLevel(user) {
    return user === this.author ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }

  prepareDerivedData() {
    this.rolls = this._source.rolls.map((json) => Roll.fromData(JSON.parse(json)));
  }

  _onCreate() {
    ui.chat.postOne(this);
  }

  _onUpdate() {
    ui.chat.updateMessage(this);
  }

  _onDelete() {
    ui.chat.deleteMessage(this.id);
  }
}
