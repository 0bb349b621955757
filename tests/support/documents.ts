// Reading the user's documents out of a page.

/** The text of every document of a kind that is not deleted, by name, once the page has written what it can. */
export function keptFiles(page, kind) {
  return page.evaluate(async (id) => {
    const { library } = whisker;
    await library.store.sync();
    const read = async (entry) => [entry.name, new TextDecoder().decode((await library.read(entry.id)).bytes)];
    return Promise.all(library.list({ id }).map(read));
  }, kind);
}

export async function keptTracks(page) {
  return (await keptFiles(page, "track")).map(([, text]) => JSON.parse(text));
}

/** The track that the editor has open, as it is kept. */
export function openTrack(page) {
  return page.evaluate(async () => {
    const { id } = JSON.parse(sessionStorage.getItem("whisker.open-track")).data;
    return JSON.parse(new TextDecoder().decode((await whisker.library.read(id)).bytes));
  });
}
