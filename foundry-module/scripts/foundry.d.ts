/** What this module adds to Foundry, and the hooks that fvtt-types lacks. */

import "fvtt-types/configuration";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      moveToken(
        token: TokenDocument.Implementation,
        movement: TokenDocument.MovementOperation,
        operation: object,
        user: User.Implementation,
      ): void;
      "gearwear.ready"(api: object): void;
      "gearwear.changed"(entry: Gearwear.Entry): void;
      "gearwear.preReport"(event: Gearwear.Request): boolean | undefined;
      "gearwear.refresh"(): void;
      "gearwear.status"(): void;
    }
  }
}

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  /** A document whose flags can hold mirrors. */
  type GearDocument = Actor.Implementation | Item.Implementation;

  interface SettingConfig {
    "gearwear.pairings": Record<string, string>;
    "gearwear.choices": Loose;
    "gearwear.checkpoint": Loose;
    "gearwear.units": Record<string, number>;
    "gearwear.formerOwners": Record<string, string[]>;
    "gearwear.playersType": boolean;
    "gearwear.npcWear": boolean;
    "gearwear.npcCondition": string;
    "gearwear.badges": string;
  }

  /** An item, a vehicle or a row, with its mirror if it is tracked. */
  interface Gear {
    key: string;
    document: GearDocument;
    view: Gearwear.View | null;
  }

  interface Tracked extends Gear {
    view: Gearwear.View;
  }

  /** What one game system's file provides. `table/system.js` has the defaults. */
  interface GameSystem {
    /** Called at `init`, to hook attacks and damage. */
    install(): void;
    /** What it reports by itself. For the rest, and if something it relies on is gone, panels get buttons. */
    reports: ("attacks" | "damage")[];
    isVehicle(actor: Actor.Implementation): boolean;
    /** Whether it is a thing at all, and not a spell or a talent. */
    isPhysical(item: Item.Implementation): boolean;
    /** The item that a document stands in for, as in a shapeshifter's other form. They share one record. */
    originalOf(document: GearDocument): Item.Implementation | null;
    /** What its adapter needs beyond a document's name, type, `system` and items. */
    addToSnapshot(document: GearDocument): Loose;
    /** Whether such a change to an actor's `system` can change its gear. */
    concernsGear(actor: Actor.Implementation, changed: Loose): boolean;
    /** The dice of its checks. Its skills serve the rule sets whose checks are the same. */
    checkDice: string | null;
    /** The best fitting first. */
    skills(actor: Actor.Implementation, view: Gearwear.View, key: string): Gearwear.Skill[];
    /** Where in a sheet the panel goes, by preference. */
    anchors: string[];
  }
}
