// ui/editors/pictures.py
declare namespace Payload {
  type Picture = { dots: { colour: string; shape: string; places: number[] }[]; symbol: string };
  type Pictures = Common<"pictures"> & { options: Options; value: string; pictures: Record<string, Picture> };
}
