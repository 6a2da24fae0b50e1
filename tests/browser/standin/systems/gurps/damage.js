/** The Apply Damage dialog, without its window. Opening it changes nothing. */
export class ApplyDamageDialog {
  constructor(actor, { damage, damageType, hitLocation }) {
    this.actor = actor;
    const resourceType = damageType === "fat" ? "FP" : "HP";
    this._calculator = { basicDamage: damage, damageType, hitLocation, resourceType };
  }

  submitDirectApply() {
    return this.resolveInjury(false, this._calculator.basicDamage, true);
  }

  async resolveInjury(_keepOpen, injury) {
    const { resourceType } = this._calculator;
    await this.actor.update({
      [`system.${resourceType}.value`]: this.actor.system[resourceType].value - injury,
    });
  }
}
