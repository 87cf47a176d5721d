// Moving pieces by pointer and by key, only ever among the places that the server lists.

import { game } from "./game.js";
import { among, ARROWS, minus, placeOf, plus, same, spell, WAYS } from "./paths.js";

const TAP_CELLS = 0.12;
const SNAP_MILLISECONDS = 90;

export function makePlayable(stage, onTouch) {
  let isHolding = false;
  stage.groups.forEach((group, index) => {
    group.onpointerdown = async (event) => {
      if (event.button || isHolding) return;
      onTouch();
      isHolding = true;
      await hold(stage, index, event).finally(() => (isHolding = false));
    };
    // Browsers ignore touch-action inside an SVG, and would take the drag for a scroll.
    const keepStill = (event) => group.classList.contains("movable") && event.preventDefault();
    group.addEventListener("touchstart", keepStill, { passive: false });
    group.onkeydown = (event) => {
      const way = ARROWS[event.key];
      if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      onTouch();
      game.move(({ pieces }) => step(pieces, index, way));
    };
  });

  /** The piece in focus steps; if it cannot, the only piece that can go that way does. */
  function step(pieces, index, way) {
    const canGo = (piece) => among(piece.reach, plus(placeOf(piece), WAYS[way]));
    const able = canGo(pieces[index]) ? [pieces[index]] : pieces.filter(canGo);
    if (able.length !== 1) return null;
    stage.groups[pieces.indexOf(able[0])].focus({ preventScroll: true });
    return { piece: able[0].label, from: placeOf(able[0]), path: way };
  }
}

/** Resolves when the piece is let go. */
async function hold(stage, index, down) {
  const group = stage.groups[index];
  const grip = stage.pointAt(down);
  let pull = [0, 0];
  let isTap = true;
  let track = null;

  group.setPointerCapture(down.pointerId);
  group.onpointermove = (event) => {
    if (event.pointerId !== down.pointerId) return;
    pull = minus(stage.pointAt(event), grip);
    isTap &&= Math.hypot(...pull) < TAP_CELLS;
    if (track) stage.put(index, track.follow(pull));
  };
  const released = new Promise((resolve) => (group.onpointerup = group.onpointercancel = resolve));
  // An earlier move may still be on its way, and it decides where this piece can go.
  await game.move(({ pieces }) => void (track = new Track(pieces[index])));
  group.classList.add("held");
  stage.put(index, track.follow(pull));
  const { type } = await released;
  group.classList.remove("held");
  group.onpointermove = null;

  const { piece } = track;
  const trail = type === "pointercancel" ? [placeOf(piece)] : isTap ? track.onlyStep() : track.trail;
  stage.glide(index, [stage.places[index], trail.at(-1)], SNAP_MILLISECONDS);
  if (trail.length === 1) return;
  game.move(() => ({ piece: piece.label, from: trail[0], path: spell(trail) })).catch((error) => {
    stage.show(game.position, [], 0);
    throw error;
  });
}

/** A held piece, which goes as near to the pointer as its places allow. */
class Track {
  constructor(piece) {
    this.piece = piece;
    this.trail = [placeOf(piece)];
    this.open = new Set([placeOf(piece), ...piece.reach].map(String));
  }

  /** Where to draw the piece, when the pointer has gone this far from its grip. */
  follow(pull) {
    const target = plus(this.trail[0], pull);
    for (;;) {
      const here = this.trail.at(-1);
      const gap = minus(target, here);
      const [best] = this.#openWays(here)
        .map((way) => ({ way, far: way[0] * gap[0] + way[1] * gap[1] }))
        .sort((a, b) => b.far - a.far);
      if (!best || best.far <= 0) return here;
      if (best.far <= 0.5) return plus(here, best.way.map((part) => part * best.far));
      this.#stepTo(plus(here, best.way));
    }
  }

  /** A tap moves a piece that has only one way to go. */
  onlyStep() {
    const [from] = this.trail;
    const ways = this.#openWays(from);
    return ways.length === 1 ? [from, plus(from, ways[0])] : [from];
  }

  #openWays(place) {
    return Object.values(WAYS).filter((way) => this.open.has(String(plus(place, way))));
  }

  // Going back over the trail shortens it, so that hesitating costs nothing.
  #stepTo(place) {
    const earlier = this.trail.findIndex((other) => same(other, place));
    if (earlier < 0) this.trail.push(place);
    else this.trail.length = earlier + 1;
  }
}
