import { createRandom } from "../../math/random.ts";
import { ATLAS, BOARD_DISTANCES, ROW } from "../shapes/atlas-layout.ts";

const { width: WIDTH, rowHeight: HEIGHT } = ATLAS;
const INK = "#16181d";
const PAPER = "#f6f5f0";
const RED = "#e0342c";
const ADVERTS = [
  ["WHISKER", INK, "#ffc81e"],
  ["SEVEN RAYS", "#14a06a", PAPER],
  ["LATE APEX", RED, PAPER],
  ["SLIPSTREAM", "#1f5fd0", PAPER],
  ["FLAT OUT", "#ffc81e", INK],
  ["ONE MORE LAP", PAPER, "#1f4fa8"],
];
/** Texels along the side of the grain, which tiles. */
export const GRAIN_SIZE = 128;

/** Paints one row of the atlas, in that row's own coordinates. */
class RowPainter {
  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly row: number,
  ) {}

  fill(colour: string, x = 0, y = 0, width: number = WIDTH, height: number = HEIGHT): this {
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, this.row * HEIGHT + y, width, height);
    return this;
  }

  /** Fills a rectangle at every `pitch` texels along the row. */
  repeat(colour: string, pitch: number, x: number, y: number, width: number, height: number): this {
    for (let start = 0; start < WIDTH; start += pitch) this.fill(colour, start + x, y, width, height);
    return this;
  }

  /** Fills a polygon, given as x, y pairs, at every `pitch` texels. */
  repeatPolygon(colour: string, pitch: number, corners: readonly (readonly [number, number])[]): this {
    this.pen.fillStyle = colour;
    for (let start = -2 * HEIGHT; start <= WIDTH; start += pitch) {
      this.pen.beginPath();
      for (const [x, y] of corners) this.pen.lineTo(start + x, this.row * HEIGHT + y);
      this.pen.fill();
    }
    return this;
  }

  write(text: string, colour: string, middle: number, widest: number, style: string): this {
    const { pen } = this;
    pen.font = `${style} "Arial Black", "Helvetica Neue", Arial, sans-serif`;
    pen.textAlign = "center";
    pen.fillStyle = colour;
    pen.fillText(text, middle, (this.row + 0.5) * HEIGHT + pen.measureText("H").actualBoundingBoxAscent / 2, widest);
    return this;
  }
}

function paintBarriers(row: (index: number) => RowPainter): void {
  row(ROW.chequer).fill(PAPER);
  for (let line = 0; line < 4; line++) row(ROW.chequer).repeat(INK, 32, (line % 2) * 16, line * 16, 16, 16);
  row(ROW.chevrons)
    .fill(PAPER)
    .repeatPolygon(RED, 128, [
      [0, 0],
      [56, 0],
      [92, 32],
      [56, 64],
      [0, 64],
      [36, 32],
    ]);
  row(ROW.tyres)
    .fill(PAPER)
    .repeat(RED, 256, 0, 0, 128, HEIGHT)
    .repeat("#0005", 128 / 3, 0, 0, 4, HEIGHT);
  for (const y of [14, 30, 46]) row(ROW.tyres).fill("#0004", 0, y, WIDTH, 3);
  row(ROW.guardRail).fill("#4a5058").repeat("#2b2f36", 128, 0, 0, 10, HEIGHT);
  for (const y of [0, 26]) {
    row(ROW.guardRail)
      .fill("#dde3e8", 0, y, WIDTH, 22)
      .fill("#98a3ae", 0, y + 8, WIDTH, 7)
      .repeat("#69727c", 128, 3, y, 3, 22);
  }
  row(ROW.concrete)
    .fill("#d2d0c9")
    .fill("#a9a7a1", 0, 48, WIDTH, 16)
    .repeat("#2465d6", 512, 0, 0, 256, 14)
    .repeat("#77756f", 256, 0, 0, 3, HEIGHT);
  row(ROW.whiteWall)
    .fill(PAPER)
    .fill("#2465d6", 0, 0, WIDTH, 12)
    .fill("#b9b7b0", 0, 56, WIDTH, 8)
    .repeat("#0003", 256, 0, 0, 3, HEIGHT);
  const mesh = "#ffffff8c";
  row(ROW.fence)
    .repeatPolygon(mesh, 16, [
      [0, 0],
      [1.4, 0],
      [129.4, 128],
      [128, 128],
    ])
    .repeatPolygon(mesh, 16, [
      [128, 0],
      [129.4, 0],
      [1.4, 128],
      [0, 128],
    ]);
  for (const y of [9, 44, 80]) row(ROW.fence).fill("#fff", 0, y, WIDTH, 2);
}

function paintStageRows(row: (index: number) => RowPainter): void {
  row(ROW.start)
    .fill("#14a06a")
    .write("START", PAPER, WIDTH / 2, 400, "italic 900 56px");
  row(ROW.finish)
    .fill(RED)
    .write("FINISH", PAPER, WIDTH / 2, 400, "italic 900 56px");
  row(ROW.stageBoards)
    .fill("#1f5fd0")
    .write("SPLIT 1", PAPER, 64, 112, "900 36px")
    .write("SPLIT 2", PAPER, 192, 112, "900 36px")
    .fill(RED, 256, 0, 128)
    .write("STOP", PAPER, 320, 108, "900 44px")
    .fill("#ffc81e", 384, 0, 128)
    .repeatPolygon(INK, WIDTH, [
      [532, 6],
      [576, 6],
      [622, 32],
      [576, 58],
      [532, 58],
      [578, 32],
    ]);
  const random = createRandom(9);
  row(ROW.stoneWall).fill("#77736a");
  for (let course = 0; course < 4; course++) {
    for (let x = (course % 2) * -16; x < WIDTH; x += 32) {
      row(ROW.stoneWall).fill(`hsl(40 10% ${60 + 16 * random()}%)`, x + 1, course * 16 + 1, 30, 14);
    }
  }
  row(ROW.bales)
    .fill("#e2bf5c")
    .repeat("#c9a344", 64, 0, 32, 32, 32)
    .repeat("#8f7128", 64, 0, 0, 3, 32)
    .repeat("#8f7128", 64, 32, 32, 3, 32)
    .fill("#8f7128", 0, 31, WIDTH, 3);
}

/** The atlas as RGBA bytes, top row first. */
export function paintAtlas(): Uint8Array {
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = HEIGHT * ATLAS.rows;
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser can't draw on a canvas.");
  const row = (index: number): RowPainter => new RowPainter(pen, index);
  ADVERTS.forEach(([words, ground, letters], index) => {
    row(ROW.advert + index)
      .fill(ground)
      .write(words, letters, WIDTH / 2, 400, "italic 900 52px");
  });
  paintBarriers(row);
  paintStageRows(row);
  row(ROW.boards).fill(INK).repeat(PAPER, 128, 4, 6, 120, 52);
  BOARD_DISTANCES.forEach((metres, index) => {
    row(ROW.boards).write(String(metres), INK, 128 * index + 64, 108, "900 54px");
  });
  row(ROW.digits).fill("#fff");
  for (let digit = 0; digit < 10; digit++)
    row(ROW.digits).write(String(digit), "#000", ((digit + 0.5) * WIDTH) / 10, 36, "900 68px");
  return new Uint8Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
}

/** One byte a texel: fine speckle over faint streaks that run along the road. */
export function paintGrain(): Uint8Array {
  const random = createRandom(5);
  const streaks = Array.from({ length: GRAIN_SIZE / 2 }, random);
  return Uint8Array.from({ length: GRAIN_SIZE * GRAIN_SIZE }, (_, at) => {
    const column = at % GRAIN_SIZE;
    return 255 * (0.2 + 0.36 * random() + 0.1 * streaks[column >> 1] + 0.14 * streaks[column >> 3]);
  });
}
