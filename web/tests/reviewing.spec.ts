/** The site's review, which keeps to its own. `review.spec.ts` is about the page that `analyse` writes. */

import { expect } from "@playwright/test";

import { expectMan } from "./board.tools";
import {
  button,
  current,
  engineOff,
  fromMenu,
  listed,
  move,
  movetext,
  onMove,
  openChess,
  openGame,
  review,
  SCHOLAR,
  section,
  talk,
  test,
  UPRIGHT,
} from "./site.tools";

test.beforeEach(({ page }) => engineOff(page));

test("a review counts its own judgement, and replaces only that", async ({ page }) => {
  await openChess(
    page,
    "1. e4? {[%eval 9.5]} e5!! {[%eval 9]} 2. Bc4?? Nc6 3. Qh5 Nf6! 4. Qxf7# 1-0",
  );
  await button(page, "Review").click();
  await expect(button(page, "Review the game")).toBeVisible();
  await expect(page.locator(".summary table")).toHaveCount(0);
  await review(page);
  await expect(button(page, "White: 0 blunders")).toBeDisabled();
  await expect(button(page, "White: 0 mistakes")).toBeDisabled();
  await button(page, "Black: 1 blunder").click();
  await expect(page.locator(".note")).toContainText(/3\.\.\. Nf6!.*This allows checkmate/);
  await page.locator(".graph").press("Home");
  await expectMan(page, "e2", "P");

  await button(page, "Moves").click();
  await page.locator(".offered").last().getByRole("button").last().click();
  await button(page, "Comment").click();
  await page.getByRole("textbox", { name: "Comment" }).fill("Mine.");
  await review(page);
  expect(await movetext(page)).toMatch(/e4 \$2 \{\[%eval 9\.5\].*Nf6 \$1 .*\{Mine\.\}/);

  await button(page, "Moves").click();
  await onMove(page, "3... Nf6!", "Delete from this move on");
  await expect(page.locator(".move-page > button").last()).toContainText("Qh5");
  expect(await movetext(page)).toContain("{Mine.}");
});

test("a review goes on through moves, other screens and a reload", async ({ page }) => {
  await openChess(page, SCHOLAR);
  await fromMenu(page, "Review the whole game");
  await page.reload();
  await move(page, "d2d4");
  await section(page, "Learn");
  await section(page, "Analyse");
  await expect(button(page, "Black: 1 blunder")).toBeVisible({ timeout: 90_000 });
  await page.reload();
  await button(page, "Moves").click();
  await expect(listed(page, "1. d4")).toBeVisible();
  await onMove(page, "3... Nf6??", "Delete from this move on");
  await expect(page.locator(".move-page > button").last()).toContainText("Qh5");
});

test("any move without a fault mends a mistake", async ({ page }) => {
  // Either rook mates, so the verdict does not hang on a network's opinion.
  await openChess(page, '[FEN "6k1/5ppp/8/8/RR6/8/3r1PPP/6K1 w - - 0 1"]\n\n1. Kh1 Rd1# 0-1');
  await review(page);
  const verdicts = [];
  for (const mate of ["a4a8", "b4b8"]) {
    await button(page, "As White").click();
    await move(page, mate);
    verdicts.push(await talk(page).getByText("Yes, ").innerText());
    await button(page, "Stop").click();
  }
  expect(verdicts.map((text) => text.split(" is ")[1]).sort()).toEqual(["best.", "good too."]);
});

test.describe(() => {
  test.use(UPRIGHT);
  test("one tap reviews a finished game, its mistakes are learnt from, and it reopens", async ({
    page,
  }) => {
    const moves = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7".split(" ");
    await openGame(page, {
      variant: "chess",
      human: "black",
      moves,
      outcome: { winner: "white", text: "White wins by checkmate" },
    });
    const game = page.url();
    await button(page, "Review").tap();
    const accuracy = page.locator(".accuracy");
    await expect(accuracy).toBeInViewport({ timeout: 90_000 });
    const [white = 0, black = 0] = (await accuracy.innerText()).match(/\d+/g)?.map(Number) ?? [];
    expect(white).toBeGreaterThan(black);
    await page.getByRole("group", { name: "The worst moments" }).getByRole("button").first().tap();
    await expect(page.locator(".note h2")).toHaveText("3... Nf6??");

    await button(page, "As Black").tap();
    await expect(talk(page)).toContainText("3... Nf6?? was a blunder. Find a better move");
    await move(page, "a7a6");
    await expect(talk(page)).toContainText("That is a blunder too");
    await expectMan(page, "a7", "p");
    await page.reload();
    await move(page, "g7g6");
    await expect(talk(page)).toContainText("Yes, g6");
    await button(page, "Next").tap();
    await button(page, "Back to the analysis").tap();

    await page.goto(game);
    await fromMenu(page, "Analyse this game");
    await button(page, "Moves").tap();
    await expect(listed(page, "3... Nf6??")).toBeAttached();
    await expect(current(page)).toContainText("Qxf7#");
    await section(page, "Play");
    await expect(page.locator(".library > li")).toHaveCount(2);
  });
});
