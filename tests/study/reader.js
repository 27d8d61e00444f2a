// Uses the analysis page as a reader would, and leaves what was seen in a <pre>.
// @ts-check
{
  /** @type {string[]} */
  const seen = [];
  const all = (/** @type {string} */ selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const one = (/** @type {string} */ selector) => all(selector)[0];
  const press = (/** @type {string} */ key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));

  /** @param {string} selector @param {string} type @param {number} share How far along the element. */
  const point = (selector, type, share) => {
    const { left, width } = one(selector).getBoundingClientRect();
    one(selector).dispatchEvent(new MouseEvent(type, { clientX: left + share * width }));
  };

  /** Notes the heading, and what is painted where White sees `square`. @param {string} label @param {string} square */
  const look = (label, square) => {
    const board = one("#board").getBoundingClientRect();
    const side = board.height / 8;
    const x = board.left + (square.charCodeAt(0) - 96.5) * side;
    const y = board.bottom - (Number(square[1]) - 0.5) * side;
    const men = all("#board .piece");
    const man = men.find((man) => {
      const box = man.getBoundingClientRect();
      return box.left < x && x < box.right && box.top < y && y < box.bottom;
    });
    const name = `${man?.classList[1]} ${man?.getAttribute("href")?.slice(1)}`;
    seen.push(`${label}: ${one("#note h2").firstChild?.textContent} | ${square} ${name} | ${men.length} men`);
  };

  seen.push(`title: ${one("h1").textContent}`);
  look("start", "a8");
  press("ArrowRight");
  look("right key", "a6");
  seen.push(`comment: ${one(".comment").textContent}`);
  seen.push(`arrows: ${all(".arrow").length}, dots: ${all("#graph circle").length}, images: ${all("img").length}`);
  one("#mistake").click();
  look("next mistake", "d1");
  one("#note button").click();
  look("better line", "e8");
  press("ArrowLeft");
  look("left key", "d1");
  all("#moves button")[2].click();
  look("move list", "c6");
  point("#board", "click", 0.9);
  look("board", "d8");
  point("#graph", "pointerdown", 0);
  look("graph", "a8");
  press("f");
  look("flipped", "l1");
  press("f");
  Object.assign(one("#games"), { selectedIndex: 1 }).dispatchEvent(new Event("change"));
  press("End");
  look("second game", "f7");
  seen.push(`leaps: ${all("#board .leap").length}`);
  document.body.append(Object.assign(document.createElement("pre"), { textContent: seen.join("\n") }));
}
