/** One hit of a damage roll. */
class DamageCalculator {
  constructor(parent, { damage }) {
    this._parent = parent;
    this.basicDamage = damage;
  }

  get effectiveDamage() {
    return this._parent.isRangedHalfDamage ? Math.floor(this.basicDamage / 2) : this.basicDamage;
  }
}

/** All the hits, which share a type and a location. The dialog shows one of them, or their sum. */
class CompositeDamageCalculator {
  isRangedHalfDamage = false;

  constructor(hits) {
    const [{ damageType, hitLocation }] = hits;
    Object.assign(this, { damageType, hitLocation, resourceType: damageType === "fat" ? "FP" : "HP" });
    this._calculators = hits.map((hit) => new DamageCalculator(this, hit));
    this.viewId = hits.length === 1 ? 0 : "all";
  }

  get basicDamage() {
    const shown = this.viewId === "all" ? this._calculators : [this._calculators[this.viewId]];
    return shown.reduce((sum, hit) => sum + hit.basicDamage, 0);
  }

  /** DR and wounding modifiers are left out. */
  get pointsToApply() {
    return this._calculators.reduce((sum, hit) => sum + hit.effectiveDamage, 0);
  }
}

/** The Apply Damage dialog, without its window. Opening it changes nothing. */
export class ApplyDamageDialog {
  constructor(actor, damageData) {
    this.actor = actor;
    this._calculator = new CompositeDamageCalculator([damageData].flat());
  }

  submitDirectApply() {
    return this.resolveInjury(false, this._calculator.basicDamage, true);
  }

  submitInjuryApply() {
    return this.resolveInjury(false, this._calculator.pointsToApply, true, "<table></table>");
  }

  async resolveInjury(_keepOpen, injury) {
    const { resourceType } = this._calculator;
    await this.actor.update({
      [`system.${resourceType}.value`]: this.actor.system[resourceType].value - injury,
    });
  }
}
