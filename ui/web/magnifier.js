// A raster that shows the tile of a larger raster under a dragged dot, blended with its neighbours.
export function magnified(lens, source, [x, y]) {
  const { rows, columns } = lens.now;
  const { box } = source.shape;
  const levels = atob(source.now.values);
  const down = (y - box.y) / box.h;
  // The two nearest tiles along one axis, each with its share.
  const nearest = (share, count) => {
    const place = Math.max(0, Math.min(count - 1, share * count - 0.5));
    return [[Math.floor(place), 1 - (place % 1)], [Math.ceil(place), place % 1]];
  };
  const tileRows = nearest(box.flip ? 1 - down : down, source.now.rows / rows);
  const tileColumns = nearest((x - box.x) / box.w, source.now.columns / columns);
  const pixels = Array.from({ length: rows * columns }, (_, index) => {
    const ownRow = Math.floor(index / columns);
    const row = box.flip === lens.shape.box.flip ? ownRow : rows - 1 - ownRow;
    let level = 0;
    for (const [i, up] of tileRows) {
      for (const [j, across] of tileColumns) {
        level += up * across * levels.charCodeAt((i * rows + row) * source.now.columns + j * columns + (index % columns));
      }
    }
    return Math.round(level);
  });
  return btoa(String.fromCharCode(...pixels));
}
