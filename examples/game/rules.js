/** The game itself: walk, and collect every marker but the one named "spawn". It knows nothing of drawing. */

const WALK_METRES_A_SECOND = 10;
const TURN_RADIANS_A_SECOND = 2.4;
const REACH_METRES = 2.5;
const WADING_METRES = 0.8;
const WALK_RULES = { maxSlope: 42, maxDepth: WADING_METRES };

const isSpawn = ({ name }) => /^spawn/i.test(name);

export class Game {
  /** The ids of the markers that were picked up. */
  collected = new Set();

  constructor(terrain) {
    this.terrain = terrain;
    const { markers, firstBlock, size, blockSize, cell } = terrain.description;
    const [x, z] = [0, 1].map((axis) => (firstBlock[axis] + size[axis] / 2) * blockSize * cell);
    const start = markers.find(isSpawn)?.position ?? [x, 0, z];
    // A heading of 0 looks north.
    this.player = { x: start[0], y: start[1], z: start[2], heading: 0 };
  }

  get pickups() {
    return this.terrain.description.markers.filter(
      (marker) => !isSpawn(marker) && !this.collected.has(marker.id),
    );
  }

  /** `forward` and `turn` run from −1 to 1. */
  step(seconds, { forward, turn }) {
    const { player, terrain } = this;
    player.heading += turn * TURN_RADIANS_A_SECOND * seconds;
    const stride = forward * WALK_METRES_A_SECOND * seconds;
    const [east, south] = [Math.sin(player.heading) * stride, -Math.cos(player.heading) * stride];
    // Along a wall if not through it.
    for (const [x, z] of [
      [player.x + east, player.z + south],
      [player.x + east, player.z],
      [player.x, player.z + south],
    ]) {
      if (!this.mayStepTo(x, z)) continue;
      Object.assign(player, { x, z });
      break;
    }
    player.y = terrain.heightAt(player.x, player.z) ?? player.y;
    for (const { id, position } of this.pickups) {
      const distance = Math.hypot(position[0] - player.x, position[1] - player.y, position[2] - player.z);
      if (distance < REACH_METRES) this.collected.add(id);
    }
  }

  isFooting(x, z) {
    const { terrain } = this;
    const depth = (terrain.waterLevelAt(x, z) ?? -Infinity) - terrain.heightAt(x, z);
    return terrain.isWalkable(x, z, WALK_RULES) && depth <= WADING_METRES;
  }

  /** Someone may sculpt a cliff, a lake or a hole under the player, who must be able to get out. */
  mayStepTo(x, z) {
    const { player, terrain } = this;
    if (this.isFooting(x, z)) return true;
    if (terrain.heightAt(player.x, player.z) === undefined) return true;
    return !this.isFooting(player.x, player.z) && terrain.heightAt(x, z) !== undefined;
  }
}
