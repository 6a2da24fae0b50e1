import { Collection } from "../core/collection.js";
import { link } from "../core/link.js";
import { Document, OWNERSHIP } from "./document.js";

export class User extends Document {
  static documentName = "User";

  active = false;
  targets = new Set();

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  get isGM() {
    return this.hasRole("ASSISTANT");
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  get isSelf() {
    return this.id === game.userId;
  }

  hasRole(role) {
    return this.role >= (CONST.USER_ROLES[role] ?? role);
  }

  getUserLevel(user) {
    return user === this ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }
}

export class Users extends Collection {
  /** Elects a user, not a tab: full GMs first, then by id. */
  get activeGM() {
    const candidates = this.filter((user) => user.active && user.isGM);
    return candidates.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }
}

link.handle("presence", ({ userId, active }) => {
  const user = game.users.get(userId);
  if (user.active === active) return;
  user.active = active;
  Hooks.callAll("userConnected", user, active);
});
