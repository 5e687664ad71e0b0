// The only script sent with the page. It unpacks the player's modules from their archive and links them.
export async function start(addresses) {
  async function archive(name) {
    let response = await fetch(addresses[name], { cache: "force-cache" });
    if (!response.ok) response = await fetch(addresses[name], { cache: "reload" });
    if (!response.ok) throw new Error("Part of the page did not load. Reload to try again.");
    return response;
  }
  const unpack = async (name) => new Response((await archive(name)).body.pipeThrough(new DecompressionStream("gzip")));
  const sources = await (await unpack("player")).json();
  const linked = {};
  const link = (name) => (linked[name] ??= URL.createObjectURL(new Blob([
    sources[name].replace(/ from "\.\/([\w.]+)"/g, (_, other) => ` from "${link(other)}"`), `//# sourceURL=${name}`,
  ], { type: "text/javascript" })));
  return (await import(link("main.js"))).begin({ archive, unpack, sources });
}
