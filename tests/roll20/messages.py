"""Synthetic chat messages and attributes, in Roll20's shapes."""


def dice(*faces, sides=20, dropped=()):
    results = [{"v": face} for face in faces] + [{"v": face, "d": True} for face in dropped]
    term = {"type": "R", "dice": len(results), "sides": sides, **({"results": results} if results else {})}
    return {"results": {"type": "V", "total": sum(faces) + 5, "rolls": [term, {"type": "M", "expr": "+5"}]}}


def row_id(number):
    return f"-Row{number:016d}"


def rows(section, *listed, first=0):
    return [
        [f"repeating_{section}_{row_id(number)}_{field}", value]
        for number, row in enumerate(listed, first)
        for field, value in row.items()
    ]


def atk(character, row, name, face, *, player="ann", template="atk", **more):
    fields = {
        "mod": "+5",
        "rname": f"[{name}](~{character}|repeating_attack_{row}_attack_dmg)",
        "r1": "$[[2]]",
        "normal": "1",
        "r2": "$[[0]]",
        "desc": "Its secret history",
        "spelllevel": "",
        **more,
    }
    return {
        "playerid": player,
        "type": "general",
        "rolltemplate": template,
        "content": " ".join(f"{{{{{key}={value}}}}}" for key, value in fields.items()) + " ammo= ",
        "inlinerolls": [dice(), dice(4, sides=6), dice(face)],
    }


def skill_roll(kind, name, faces, *, character="Mara", player="ann", shots=None):
    """A roll from the GURPS sheet. It gives a number of shots only if the rate of fire is above 1."""
    fields = {"type": kind, "characterName": character, "skillName": name, "rollResult": "$[[0]]"}
    rolls = [dice(*faces, sides=6)]
    if shots:
        fields["shotsFired"] = "$[[1]]"
        rolls.append({"results": {"type": "V", "total": shots, "rolls": [{"type": "M", "expr": shots}]}})
    return {
        "playerid": player,
        "type": "general",
        "rolltemplate": "skillRoll",
        "content": " ".join(f"{{{{{key}={value}}}}}" for key, value in fields.items()),
        "inlinerolls": rolls,
    }
