"""What an English name says about a thing, in any game system.

The noun that heads a name decides: a "claw hammer" is a hammer, "crossbow bolts" are bolts, a
"ray of frost" is a ray, and "Kit, Radio Repair" is a kit. Only whole words count.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from gearwear_rules.gear import Kind, Size, Traits, Variety

T = TypeVar("T")

_WORD = re.compile(r"[^\W_]+(?:'s)?")
_PHRASE_END = re.compile(r"[,:;(\[]|\s(?:of|with|w/|for|in|[-\u2013\u2014])\s")


class _Glossary(Generic[T]):
    """A look-up of terms, listed by meaning. Spaces part the terms, and hyphens the words of one term."""

    def __init__(self, terms: Mapping[T, str]) -> None:
        self._meanings = {
            tuple(f"{term}{plural}".split("-")): meaning
            for plural in ("es", "s", "")
            for meaning, listed in terms.items()
            for term in listed.split()
        }
        self._longest = max(map(len, self._meanings))

    def last(self, text: str) -> T | None:
        """The meaning of the term that ends last, and of the longest if several do."""
        words = tuple(_WORD.findall(text.casefold().replace("\u2019", "'")))
        for end in range(len(words), 0, -1):
            for start in range(max(0, end - self._longest), end):
                if words[start:end] in self._meanings:
                    return self._meanings[words[start:end]]
        return None

    def head(self, name: str) -> T | None:
        """The meaning of the last term in the first phrase that has one."""
        return next(filter(None, map(self.last, _PHRASE_END.split(name.casefold()))), None)


@dataclass(frozen=True, slots=True, eq=False)
class Thing:
    """What a name stands for."""

    what: str
    """Completes "Its name says it is ..."."""
    kind: Kind | None = None
    variety: Variety | None = None


BLOW = Thing("a blow with another item")
AMMUNITION = Thing("ammunition")
EXPLOSIVE = Thing("an explosive")

_THINGS = _Glossary(
    {
        Thing("a gun", "firearm"): """
            gun handgun firearm sidearm pistol rifle carbine shotgun scattergun repeater blaster phaser
            disruptor raygun railgun coilgun lasgun laspistol boltgun bolter taser stunner""",
        Thing("a gun", "firearm", "manual"): """
            revolver six-shooter derringer musket blunderbuss arquebus flintlock matchlock wheellock
            pepperbox muzzleloader""",
        Thing("a gun", "firearm", "semi_automatic"): "autoloader glock beretta m1911 ar-15 ar15",
        Thing("a gun", "firearm", "automatic"): """
            machinegun submachinegun minigun chaingun autogun smg lmg hmg uzi ak-47 ak47 ak-74 akm m16
            m4a1 m60 m249 mp5""",
        Thing("a heavy weapon", "firearm", "heavy"): """
            cannon autocannon howitzer artillery mortar launcher bazooka rpg flamethrower flame-thrower
            heavy-gun field-gun recoilless-rifle""",
        Thing("a guided weapon", "firearm", "guided"): "missile-launcher torpedo-launcher atgm manpads",
        Thing("a bow", "bow"): """
            bow longbow shortbow greatbow crossbow handcrossbow lightcrossbow heavycrossbow arbalest
            ballista""",
        Thing("a sling or the like", "bow"): "sling slingshot blowgun blow-gun blowpipe speargun spear-gun",
        Thing("a knife", "melee", "knife"): "knife knives dagger dirk stiletto bayonet switchblade shiv",
        Thing("a hand weapon", "melee"): """
            sword longsword shortsword greatsword broadsword blade scimitar rapier saber sabre cutlass katana
            machete cleaver sickle scythe axe ax handaxe battleaxe greataxe hatchet tomahawk club greatclub
            cudgel baton baseball-bat mace maul hammer warhammer sledgehammer morningstar flail staff
            quarterstaff spear javelin lance pike halberd glaive trident harpoon pitchfork war-pick whip
            brass-knuckles""",
        Thing("armor", "armor"): "armor armour mail breastplate cuirass flak-jacket ballistic-vest",
        Thing("a shield", "shield"): "shield buckler",
        Thing("a light or a player", "electronics", "light_device"): """
            flashlight headlamp searchlight electric-torch electric-lantern television mp3-player
            music-player camera camcorder recorder projector""",
        Thing("a night optic", "electronics", "night_optic"): """
            nightvision night-vision nvg infrared-goggles thermal-goggles thermal-scope thermal-sight
            thermal-imager starlight-scope""",
        Thing("a radio", "electronics", "radio"): """
            radio walkie-talkie transceiver transmitter communicator comlink commlink phone cellphone
            smartphone jammer""",
        Thing("a computer", "electronics", "computer"): """
            computer laptop datapad pda cyberdeck digital-tablet tablet-assistant""",
        Thing("a sensor", "electronics", "sensor"): """
            sensor scanner detector radar sonar geiger-counter gps rangefinder motion-tracker
            ultrasound-goggles""",
        Thing("an electronic device", "electronics"): "laser-sight targeting-system defibrillator",
        Thing("a tool", "tool", "simple_hand_tool"): """
            tool toolkit toolbox multitool kit crowbar wrench spanner screwdriver pliers shovel pickaxe saw
            hacksaw lockpick bolt-cutter""",
        Thing("a power tool", "tool", "complex_hand_tool"): """
            chainsaw drill jackhammer blowtorch cutting-torch welding-torch soldering-iron nailgun nail-gun
            rivet-gun staple-gun glue-gun heat-gun grease-gun spray-gun""",
        Thing("a workshop tool", "tool", "simple_large_tool"): "anvil workbench",
        Thing("a machine tool", "tool", "complex_large_tool"): "lathe drill-press milling-machine welder",
        Thing("a machine", "machinery"): """
            generator engine motor water-pump fuel-pump compressor winch turbine purifier robot drone jetpack
            catapult trebuchet mangonel""",
        Thing("a natural attack"): """
            bite claw talon fang teeth tusk horn antler beak jaw maw mandible pincer stinger sting tail wing
            hoof hooves fist arm leg foreleg tentacle tendril pseudopod tongue proboscis""",
        Thing("an attack, not an object"): """
            unarmed attack multiattack strike punch kick headbutt slam stomp gore rend
            rake swipe constrict crush grab grapple choke swallow touch drain gaze breath spit hurl
            throw ray""",
        BLOW: "butt buttstroke pistol-whip bash pommel-strike",
        AMMUNITION: "ammo ammunition arrow bolt quarrel bullet round shell slug cartridge magazine clip",
        EXPLOSIVE: "grenade bomb dynamite molotov landmine",
        Thing("a stone"): "rock boulder",
        Thing("a supply"): """
            battery batteries cell fuel oil part mess-kit medkit first-aid-kit healer's-kit adventurer's-kit
            adventurers-kit""",
        Thing("an accessory"): """
            case bag holster sheath scabbard strap rifle-sling mount tripod bipod scope sight suppressor
            silencer charger cable book handbook detonator""",
    }
)

_ACTIONS: _Glossary[Variety] = _Glossary(
    {
        "manual": "bolt-action bolt-rifle pump lever break-action single-shot double-barrel double-barreled",
        "semi_automatic": "semi-automatic semi-auto semiautomatic self-loading automatic-pistol auto-pistol",
        "automatic": "automatic auto machine submachine assault gatling rotary tommy",
        "guided": "guided homing",
    }
)


def thing(name: str) -> Thing | None:
    """What an item of this name is, if the name tells."""
    named = _THINGS.head(name)
    if named and named.kind == "firearm":
        action = gun_action(name)
        # An "automatic grenade launcher" is still a heavy weapon.
        if named.variety is None or action == "guided":
            return replace(named, variety=action)
    return named


def variety(named: Thing | None, kind: Kind | None) -> Variety | None:
    """The variety that a name gives an item known to be of `kind`. A name of another kind gives none."""
    return named.variety if named and named.kind == kind else None


_SPELLS = _Glossary(
    {
        True: """
            booming-blade flame-blade shadow-blade psychic-blade blade-barrier blade-of-disaster ice-knife
            cloud-of-daggers thorn-whip mind-whip psychic-lance arcane-sword mordenkainen's-sword sword-burst
            spiritual-weapon"""
    }
)


def is_spell(name: str) -> bool:
    """Whether it starts as one of the D&D spells that are named like a weapon."""
    return bool(_SPELLS.last(_PHRASE_END.split(name.replace(" of ", "-of-").replace("+", ","))[0]))


def gun_action(name: str) -> Variety | None:
    """How something known to be a gun works, if its name tells."""
    return _ACTIONS.last(name)


@dataclass(frozen=True, slots=True)
class Vehicle:
    """What the name of a vehicle stands for."""

    size: Size
    variety: Variety | None = None


_VEHICLES = _Glossary(
    {
        Vehicle("small"): """
            bike bicycle motorbike motorcycle hoverbike scooter moped quad atv all-terrain-vehicle snowmobile
            cart sled""",
        Vehicle("medium"): """
            car supercar automobile sedan coupe hatchback limousine taxi jeep humvee buggy wagon carriage
            chariot""",
        Vehicle("large"): """
            truck lorry pickup van bus suv utility-vehicle ambulance tractor trailer bulldozer apc
            personnel-carrier""",
        Vehicle("very_large"): "tank locomotive train",
        Vehicle("small", "aircraft"): "drone glider",
        Vehicle("very_large", "aircraft"): """
            aircraft plane airplane aeroplane biplane jet airliner bomber helicopter gunship airship blimp
            zeppelin spaceship starship spacecraft""",
        Vehicle("small", "watercraft"): "rowboat canoe kayak raft dinghy jet-ski",
        Vehicle("medium", "watercraft"): "boat speedboat motorboat sailboat skiff",
        Vehicle("large", "watercraft"): "keelboat yacht barge ferry trawler",
        Vehicle("very_large", "watercraft"): """
            ship longship warship battleship galley galleon frigate submarine aircraft-carrier""",
    }
)


def vehicle(name: str) -> Vehicle | None:
    """What something known to be a vehicle is, if its name tells."""
    category, _, model = name.rpartition(":")
    broad, exact = _VEHICLES.head(category), _VEHICLES.head(model)
    if broad and exact:  # "Aircraft: Hover Bike" is as small as a bike, and flies.
        return replace(exact, variety=broad.variety or exact.variety)
    return exact or broad


def vehicle_traits(named: Vehicle | None, traits: Traits) -> Traits:
    """A vehicle's traits, with the size and variety that its name gives, if it gives any."""
    if not named:
        return traits
    return traits.model_copy(update={"size": named.size, "variety": named.variety})
