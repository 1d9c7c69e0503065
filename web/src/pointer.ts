// The mouse, and fingers: taps and drags in a menu, and buttons in a fight.

import { canvas, onClick, part } from "./document.js";
import type { Guard } from "./guard.js";

/** How far a wheel or a finger goes for one row, in CSS pixels. */
const WHEEL_STEP = 80;
const DRAG_STEP = 32;

export function readPointer(guard: Guard): void {
  const point = (event: MouseEvent) => {
    const density = canvas.width / canvas.clientWidth;
    guard.call((game) => game.point(event.clientX * density, event.clientY * density));
  };
  const click = (event: MouseEvent, isDown: boolean) => {
    point(event);
    guard.call((game) => game.click(event.button, isDown));
  };
  const setTouched = (isTouched: boolean) => {
    document.body.classList.toggle("touched", isTouched);
    guard.call((game) => game.set_touched(isTouched));
  };
  setTouched(matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", (event) => setTouched(event.pointerType === "touch"), true);
  addEventListener("keydown", (event) => event.target instanceof HTMLInputElement || setTouched(false));

  canvas.onmousemove = point;
  canvas.onmousedown = (event) => {
    // The text field keeps the keys, and a frame takes them from the page around it.
    event.preventDefault();
    window.focus();
    click(event, true);
    // Firefox opens its menu for this, whatever a page says.
    if (event.button === 2 && event.shiftKey && navigator.userAgent.includes("Firefox"))
      guard.call((game) => game.interrupt());
  };
  addEventListener("mouseup", (event) => {
    // The side buttons would leave the page.
    if (event.button > 2) event.preventDefault();
    guard.call((game) => game.click(event.button, false));
  });
  addEventListener("contextmenu", (event) => event.preventDefault());

  let scrolled = 0;
  const scroll = (steps: number) => {
    scrolled += steps;
    guard.call((game) => game.scroll(Math.trunc(scrolled)));
    scrolled %= 1;
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    scroll(event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / WHEEL_STEP : Math.sign(event.deltaY));
  };
  // A tap arrives as the mouse's click.
  canvas.onpointermove = (event) => event.pointerType === "touch" && scroll(-event.movementY / DRAG_STEP);

  onClick("pause", () => {
    for (const isDown of [true, false]) guard.call((game) => game.key("Escape", isDown));
  });
  readButtons(guard);
}

/** A thumb can slide from one button to the next. */
function readButtons(guard: Guard): void {
  const buttons = part("touch", HTMLElement);
  const follow = (event: TouchEvent) => {
    event.preventDefault();
    const under = [...event.touches].map((touch) => document.elementFromPoint(touch.clientX, touch.clientY));
    const actions: string[] = [];
    for (const button of buttons.querySelectorAll("b")) {
      const isDown = button.classList.toggle("down", under.includes(button));
      if (isDown && button.dataset.action) actions.push(button.dataset.action);
    }
    guard.call((game) => game.touch(actions));
  };
  for (const name of ["touchstart", "touchmove", "touchend", "touchcancel"] as const) {
    buttons.addEventListener(name, follow, { passive: false });
  }
}
