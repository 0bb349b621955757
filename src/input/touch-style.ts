/** Text and no file, so that a host needs no bundler that reads CSS. */
export const TOUCH_STYLE = `
/* From the foot of the stage to the top of the buttons. */
.touch-driving {
  --touch-height: calc(min(4.75rem, 19vw) + 4.5rem);
}

.touch-controls {
  --size: min(4.75rem, 19vw);
  position: fixed;
  inset: auto max(0.6rem, env(safe-area-inset-right)) max(0.75rem, env(safe-area-inset-bottom))
    max(0.6rem, env(safe-area-inset-left));
  display: grid;
  grid-template:
    "taps taps taps handbrake accelerate" 3rem
    "left right . brake accelerate" var(--size) /
    var(--size) var(--size) 1fr var(--size) var(--size);
  gap: 0.5rem;
  color: var(--text, #fff);
  pointer-events: none;
  -webkit-user-select: none;
  user-select: none;
  -webkit-touch-callout: none;
}

.touch-controls[hidden] {
  display: none;
}

.touch-controls > div {
  display: grid;
  place-items: center;
  border: 2px solid rgb(255 255 255 / 45%);
  border-radius: 1rem;
  background: rgb(13 18 32 / 45%);
  pointer-events: auto;
  touch-action: none;
  -webkit-tap-highlight-color: transparent;
}

.touch-controls > :is(.held, [aria-pressed="true"]) {
  border-color: var(--accent, #ffcf33);
  background: var(--accent, #ffcf33);
  color: var(--ink, #0d1220);
}

.touch-face {
  width: 2.4rem;
  fill: none;
  stroke: currentcolor;
  stroke-linecap: round;
  stroke-linejoin: round;
  stroke-width: 2.6;
  font: 700 0.8rem / 1.05 var(--font, sans-serif);
  text-align: center;
  pointer-events: none;
}

.touch-controls :is(.reset, .lookBehind, .manual) .touch-face {
  width: 1.6rem;
  stroke-width: 2;
}

.touch-controls > .left {
  grid-area: left;
}

.touch-controls > .right {
  grid-area: right;
}

.touch-controls > .accelerate {
  grid-area: accelerate;
}

.touch-controls > .brake {
  grid-area: brake;
}

.touch-controls > .handbrake {
  grid-area: handbrake;
}

/* Kept small and clear of the steering, where a stray thumb would cost the race. */
.touch-controls > :is(.reset, .lookBehind, .manual) {
  grid-area: taps;
  width: 3rem;
  translate: 0 -0.4rem;
  border-radius: 50%;
}

.touch-controls > :is(.lookBehind, .manual) {
  margin-left: 3.5rem;
}

.touch-controls > .lookBehind ~ .manual {
  margin-left: 7rem;
}

/* One for each thumb, above the rest, as paddles are. */
@media (height >= 22.5rem) {
  .touch-driving:has(.touch-controls[data-gears="manual"]) {
    --touch-height: calc(min(4.75rem, 19vw) + 8.4rem);
  }

  .touch-controls > :is(.shiftDown, .shiftUp) {
    position: absolute;
    bottom: calc(100% + 0.9rem);
    box-sizing: border-box;
    width: calc(2 * var(--size) + 0.5rem);
    height: 3rem;
  }

  .touch-controls > .shiftUp {
    right: 0;
  }
}

/* With no room above, they take the look behind's place and the top of the accelerator. */
@media (height < 22.5rem) {
  .touch-controls > .shiftDown {
    grid-area: taps;
    width: 3rem;
    margin-left: 3.5rem;
    translate: 0 -0.4rem;
  }

  .touch-controls > .shiftUp {
    grid-area: 1 / 5;
  }

  .touch-controls[data-gears="manual"] > .lookBehind {
    display: none;
  }

  .touch-controls[data-gears="manual"] > .accelerate {
    grid-row: 2;
  }

  .touch-controls[data-gears="manual"] > .manual {
    margin-left: 7rem;
  }
}

.touch-controls[data-gears="none"] > .manual,
.touch-controls:not([data-gears="manual"]) > :is(.shiftDown, .shiftUp) {
  display: none;
}
`;
