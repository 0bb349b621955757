import { describe, expect, test } from "vitest";
import { parseTrack } from "../../../src/track/parse.ts";
import { closed, csv, kidney, positions } from "../../support/circuit-files.ts";

const plan = kidney(60);
const TUM = "# x_m,y_m,w_tr_right_m,w_tr_left_m";
const rows = plan.map(({ x, z }) => [x, z, 4.5, 6.25]);
const clean = csv(TUM, rows);
const expected = plan.map((point) => ({ ...point, left: 6.25, right: 4.5 }));

const pointsOf = (source, options?) => parseTrack(source, options).file.points;
const warningsOf = (source, options?) =>
  parseTrack(source, options)
    .warnings.map(({ message }) => message)
    .join("\n");
const utf16 = (text) => Buffer.from(text, "utf16le");
const withColumn = (title, value) =>
  csv(
    `x,y,${title}`,
    plan.map(({ x, z }, index) => [x, z, value(index)]),
  );

describe("a TUM table keeps its coordinates, widths and first point", () => {
  test.each(
    Object.entries({
      "as published": clean,
      "with a byte-order mark": Buffer.from(`\uFEFF${clean}`),
      "in UTF-16": utf16(`\uFEFF${clean}`),
      "in big-endian UTF-16 with no mark": utf16(clean).swap16(),
      "in Windows-1252": Buffer.from(`Nürburgring\n${clean}`, "latin1"),
      "as an ArrayBuffer": new TextEncoder().encode(clean).buffer,
      "with Windows line ends": clean.replaceAll("\n", "\r\n"),
      "with old Mac line ends": clean.replaceAll("\n", "\r"),
      "in upper case": clean.toUpperCase(),
      "with tabs": clean.replaceAll(",", "\t"),
      "with runs of spaces": clean.replaceAll(",", "   "),
      "with semicolons and decimal commas": `sep=;\n${clean.replaceAll(",", ";").replaceAll(".", ",")}`,
      "with quoted decimal commas": csv(
        TUM,
        rows.map((row) => row.map((cell) => `"${cell}"`.replace(".", ","))),
      ),
      "with title rows and empty rows": `My circuit,,,\nScale,1,1\n\n${clean.replaceAll("\n", "\n,,,\n\n")}`,
      "with a total row": `${clean}Total,1,2,3\n`,
      "with a row of units, in millimetres": csv(
        "x,y,right,left\nm,m,mm,mm",
        plan.map(({ x, z }) => [x, z, 4500, 6250]),
      ),
      "with true minus signs": clean.replaceAll("-", "−"),
      "in a Markdown fence": `\`\`\`csv\n${clean}\`\`\`\n`,
      "with its first row repeated": csv(TUM, closed(rows)),
      "going round twice": csv(TUM, [...rows, ...rows]),
      "running on past its start": csv(TUM, [...rows, ...rows.slice(0, 3)]),
      "with no header": csv("", rows),
      "with no header and row numbers": csv(
        "",
        rows.map((row, index) => [index, ...row]),
      ),
      "in another order and spelling": csv(
        "Left width (m),Y [m],widthRight,pos_x",
        rows.map(([x, y, right, left]) => [left, y, right, x]),
      ),
      "with the right side as a negative offset": clean.replaceAll(",4.5,", ",-4.5,"),
    }),
  )("%s", (_, source) => expect(pointsOf(source)).toEqual(expected));
});

test("the file's name names the track and has no say in the format", () => {
  expect(parseTrack(clean, { fileName: "C:\\tracks\\Ring 2.GPX" }).name).toBe("Ring 2");
});

test("the flattest axis is the height", () => {
  const hilly = plan.map((point) => ({ ...point, y: Math.round(point.x / 30) + 0 }));
  expect(
    pointsOf(
      csv(
        "x,y,z",
        hilly.map(({ x, y, z }) => [x, z, y]),
      ),
    ),
  ).toEqual(hilly);
  expect(
    pointsOf(
      csv(
        "x,y,z",
        hilly.map(({ x, y, z }) => [x, y, z]),
      ),
    ),
  ).toEqual(hilly);
});

test("a guess at a headerless column is announced, and can be overruled", () => {
  const table = csv(
    "",
    plan.map(({ x, z }) => [x, z, 9]),
  );
  expect(warningsOf(table)).toContain("taken as x,y,width");
  expect(pointsOf(table, { columns: ["x", "y", "height"] })[0]).toEqual({ x: 0, z: 0, y: 9 });
});

test("a misspelt title gets the likely word", () => {
  expect(warningsOf(withColumn("widht", () => 9))).toContain('"widht" (did you mean "width"?)');
});

describe("banking", () => {
  test.each([
    ["banking_rad", 0.1, 5.7296],
    ["Bank (°)", 0.1, 0.1],
    ["camber %", 10, 5.7106],
    ["bank", 7, 7],
    ["bank", 0.1, 5.7296],
  ])("%s of %d is %d degrees", (title, value, degrees) => {
    expect(pointsOf(withColumn(title, () => value))[0].bank).toBe(degrees);
  });

  test("a guess at the unit is announced, and so is banking that leans out of the corners", () => {
    expect(warningsOf(withColumn("bank", () => 0.1))).toContain("taken as radians");
    const circle = (bank) =>
      csv(
        "x,y,bank_deg",
        Array.from({ length: 24 }, (_, i) => [200 * Math.sin(i / 3.82), 200 * Math.cos(i / 3.82), bank]),
      );
    expect(warningsOf(circle(9))).toBe("");
    expect(warningsOf(circle(-9))).toContain("tilts the corners outward");
  });
});

describe("two edges", () => {
  // Clockwise, so the left edge is the outer one, and it is a metre higher.
  const edges = Array.from({ length: 90 }, (_, index) => {
    const [east, north] = [Math.sin((index * Math.PI) / 45), Math.cos((index * Math.PI) / 45)];
    return [195 * east, 195 * north, 2, 205 * east, 205 * north, 3];
  });
  test.each([
    "right_bound_x,right_bound_y,right_bound_z,left_bound_x,left_bound_y,left_bound_z",
    "inner_x,inner_y,inner_z,outer_x,outer_y,outer_z",
    "",
  ])("give the middle, width and banking under the header %j", (header) => {
    expect(pointsOf(csv(header, closed(edges)))[45]).toEqual({ x: 0, z: -200, y: 2.5, width: 10, bank: 5.7106 });
  });
});

describe("a scale model", () => {
  const model = csv(
    TUM,
    plan.map(({ x, z }) => [x / 5, z / 5, 1.1, 1.1]),
  );

  test("is refused with a scale that works", () => {
    expect(() => parseTrack(model)).toThrow(/2\.2 m wide.*--scale 5 /);
    expect(pointsOf(model, { scale: 5 })).toEqual(plan.map((point) => ({ ...point, left: 5.5, right: 5.5 })));
  });

  test("is advised the whole scale when the one given is too small", () => {
    expect(() => parseTrack(model, { scale: 0.5 })).toThrow("--scale 5 ");
  });

  test("takes a width in real metres", () => {
    expect(parseTrack(model, { scale: 5, width: 9 }).file).toEqual({ version: 1, width: 9, points: plan });
  });
});

test("reversing swaps the sides and keeps the start", () => {
  expect(pointsOf(clean, { reverse: true }).slice(0, 2)).toEqual(
    [plan[0], plan[59]].map((point) => ({ ...point, left: 4.5, right: 6.25 })),
  );
});

describe("latitudes and longitudes", () => {
  const places = positions(closed(plan));
  const drawn = pointsOf({ type: "LineString", coordinates: places });

  test("give the same track as GeoJSON, under any header", () => {
    expect(
      pointsOf(
        csv(
          "Latitude;Longitude",
          places.map(([lon, lat]) => [lat, lon]),
          ";",
        ),
      ),
    ).toEqual(drawn);
    expect(pointsOf(csv("X,Y", places))).toEqual(drawn);
  });

  test("are refused with no header, when either might be first", () => {
    expect(() => parseTrack(csv("", places))).toThrow("which is the latitude");
  });
});

test.each([
  [clean.replace("\n0,0,", "\nn/a,0,"), 'Line 2, column "x_m": "n/a" is not a number'],
  [csv("", rows).replace("0,0,", "about 0,0,"), 'Line 1, column "x": "about 0" is not a number'],
  [clean.replace("\n0,0,", "\n0,,"), 'Line 2, column "y_m": the cell is empty'],
  [clean.replace("\n0,0,", "\n0 ft,0,"), "in a unit that the header does not name"],
  [clean.replace("\n0,0,", '\n"0,0,'), "Line 2: a quote is opened and never closed"],
  [clean.replace("\n0,0,4.5", "\n0,0,450"), "Line 2, right: must be from 0 to 100 m"],
  [clean.replaceAll(".", ","), "decimal commas"],
  [clean.replace("y_m", "x"), "mean the same"],
  [csv("a,b,c,d", rows), 'but has "a", "b", "c", "d"'],
  [clean.replace("\n0,0,", "\n0,5000,"), "Line 2: the point lies 49"],
  [TUM, "a header but no rows"],
  ["x,y\n0,0\n0,0", "needs 2 distinct points"],
  ["x,y\n0,0\n10,0\n20,0", /The stage is 20.0 m long.*--scale 15/],
])("a faulty table names its cause (%#)", (source, message) => {
  expect(() => parseTrack(source)).toThrow(message);
});
