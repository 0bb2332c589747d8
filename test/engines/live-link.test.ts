import assert from 'node:assert/strict';
import { it } from 'node:test';
import { godotComplaints, needsEngine } from '../support/engines.js';
import { rayFinds, startLiveGame } from '../support/live-game.js';
import { flatWorld } from '../support/room.js';

it(
  "brings a mouse stroke through a teammate's linked folder into a running Godot game",
  needsEngine('godot'),
  async (test) => {
    const { sculptor, linker, godot } = await startLiveGame(test, flatWorld(2));
    // Four chunks meet beside it.
    const place = [128.5, 127.5];
    assert.ok(await rayFinds(godot, place, 0));

    await sculptor.drag([
      [120, 128],
      [128, 128],
      [136, 128],
    ]);
    const height = await sculptor.heightAt(...place);
    assert.ok(height > 0.2, `The stroke raised the land by ${height} m.`);
    assert.ok(await rayFinds(godot, place, height));

    await sculptor.press('Control', 'z');
    assert.ok(await rayFinds(godot, place, 0));
    assert.deepEqual([godotComplaints(godot.output()), sculptor.errors, linker.errors], [[], [], []]);
  },
);
