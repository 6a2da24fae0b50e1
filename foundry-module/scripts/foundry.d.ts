/** What this module adds to Foundry, and the hooks that fvtt-types lacks. */

import "fvtt-types/configuration";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ChatMessage: { gearwear: { entry: string; undone?: boolean } };
  }

  namespace Hooks {
    interface HookConfig {
      moveToken(
        token: TokenDocument.Implementation,
        movement: TokenDocument.MovementOperation,
        operation: object,
        user: User.Implementation,
      ): void;
      "gearwear.ready"(api: object): void;
      "gearwear.changed"(entry: Gearwear.ChangeReply): void;
      "gearwear.preReport"(event: TableEvent): boolean | undefined;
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
    "gearwear.choices": Record<string, Gearwear.Remembered>;
    "gearwear.checkpoint": Partial<Checkpoint>;
    "gearwear.units": Record<string, number>;
    "gearwear.formerOwners": Record<string, string[]>;
    "gearwear.playersType": boolean;
    "gearwear.npcWear": boolean;
    "gearwear.npcCondition": Gearwear.Grade;
    "gearwear.badges": string;
    "gearwear.deck": string;
    [path: `gearwear.${string}Path`]: string;
    "gearwear.weightUnit": string;
  }

  /** A document of any kind, as far as writing its flags goes. */
  interface Flagged {
    uuid: string;
    flags?: object;
    update(changes: object, options?: object): Promise<unknown>;
  }

  /** How far the mirrors have followed the server's journal, and the world as it then was. */
  interface Checkpoint extends Gearwear.Checkpoint {
    world: Omit<Gearwear.WorldSummary, "clock">;
  }

  /** `flags.gearwear`, on any kind of document. `docs/api.md` describes the public ones. */
  interface GearFlags {
    format?: number;
    key?: string;
    view?: string | null;
    rows?: string | null;
    origins?: Record<string, string>;
    leaves?: Record<string, number>;
    /** On a chat card: its entry, and whether that has been undone. */
    entry?: string;
    undone?: boolean;
    [other: string]: unknown;
  }

  /** A move as a tab reports it, in its scene's unit. The lead tab turns that into kilometres. */
  type TokenMove = { unit: string; distance?: number; environment?: Gearwear.Environment } & (
    | Omit<Gearwear.Travel, "km">
    | Gearwear.Retrace
  );

  /** What a tab can report. */
  type TableEvent = Gearwear.ChangeRequest | TokenMove;

  /** What tabs say to each other, by topic. A player's tab can send anything under any of them. */
  interface TabMessages {
    events: { events: { event: TableEvent & { id: string }; at: number; cold?: boolean }[] };
    acknowledged: { ids: string[] };
    resent: object;
    "find-lead": object;
    lead: { present: boolean };
    ask: { id: string; request: Gearwear.Request };
    answer: { id: string; reply?: object; error?: Gearwear.Error };
    "consent?": { id: string; item: string; action: string };
    consent: { id: string; item: string; agreed: boolean };
    enroll: { uuid: string };
    unpair: object;
    probe: { id: string };
    echo: { id: string };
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

  /** What one game system's file provides. `documents/system.js` has the defaults. */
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
