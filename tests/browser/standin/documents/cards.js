import { Document } from "./document.js";

/** A deck, a hand or a pile. Dealing is not imitated: a test marks a card as `drawn` instead. */
export class Cards extends Document {
  static documentName = "Cards";

  /** A deck keeps the cards that it has dealt, marked as drawn. */
  get availableCards() {
    return this.cards.filter((card) => this.type !== "deck" || !card.drawn);
  }
}

export class Card extends Document {
  static documentName = "Card";
}
