"""What the module costs a browser, in the Foundry stand-in, against the same page without it."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.party import Game, badge, hero, weapon
from tests.browser.table import Table
from tests.serving import ServerProcess

# The rest of an attack waits on the network, so only the time spent inside its hooks is summed.
ATTACKS = """async (rifle) => {
    let spent = 0;
    for (const name of ["call", "callAll"]) {
        const fire = Hooks[name].bind(Hooks);
        Hooks[name] = (hook, ...given) => {
            const start = performance.now();
            const result = fire(hook, ...given);
            if (hook.startsWith("dnd5e.") || hook === "createChatMessage") spent += performance.now() - start;
            return result;
        };
    }
    for (let shot = 0; shot < 300; shot++) await standin.player.attack(rifle, [19], {});
    return spent / 300;
}"""

# All that the page does for a frame, up to handing it to the GPU, which is software here.
FRAMES = """() => {
    const tokens = canvas.tokens.placeables;
    const renderTexture = PIXI.RenderTexture.create({ width: 1, height: 1 });
    const start = performance.now();
    for (let frame = 0; frame < 60; frame++) {
        for (const token of tokens) {
            token.document.x += frame % 2 ? 1 : -1;
            token.renderFlags.set({ refreshPosition: true, refreshVisibility: true });
            token.applyRenderFlags();
        }
        canvas.app.renderer.render(canvas.stage, { renderTexture });
    }
    return (performance.now() - start) / 60;
}"""


def measure():
    with (
        TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
    ):
        table = Table(browser)
        game = Game(table, ServerProcess(Path(folder)))
        try:
            mara = table.add_actor(hero("Mara", *(weapon(f"Rifle {n}") for n in range(20))), owner="Ann")
            tokens = [table.add_token(mara, 45 * (n % 20), 60 * (n // 20)) for n in range(200)]
            rifle = game.start().item(mara, "Rifle 0")
            game.set(rifle, condition=4)
            figures = []
            for enabled in (True, False):
                table.enable_module(enabled)
                ann = game.join("Ann", canvas=True)
                assert bool(badge(ann, tokens[-1])) == enabled
                frame = median(ann.run(FRAMES) for _ in range(7))
                ann.close()
                ann = game.join("Ann")
                figures.append((ann.run(ATTACKS, rifle), frame))
                game.quiet()
                ann.close()
            assert game.meters(rifle)["rounds"] == 300
        finally:
            game.kill()
            table.close()
    [(attack, frame), (bare_attack, bare_frame)] = figures
    yield "added to an attack roll", attack - bare_attack, "ms", 1
    yield "added to a frame of 200 badged tokens in motion", frame - bare_frame, "ms", 1
    yield "that frame without the module", bare_frame, "ms", None
