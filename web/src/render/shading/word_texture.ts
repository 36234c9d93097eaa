import { ivec2, textureLoad } from "three/tsl";
import {
  DataTexture,
  type Node,
  RedIntegerFormat,
  RGBAIntegerFormat,
  RGIntegerFormat,
  UnsignedIntType,
} from "three/webgpu";

const WIDTH = 2048;
const FORMATS = { 1: RedIntegerFormat, 2: RGIntegerFormat, 4: RGBAIntegerFormat } as const;

/** An array that shaders can index, in both backends. Each item has one, two or four 32-bit words. */
export class WordTexture {
  words = new Uint32Array(0);
  private texture: DataTexture;
  private readonly node: ReturnType<typeof textureLoad>;

  constructor(private readonly wordsEach: keyof typeof FORMATS) {
    this.texture = this.create(1);
    this.node = textureLoad(this.texture);
  }

  item(index: Node<"int">): Node<"uvec4"> {
    return textureLoad(this.node, ivec2(index.mod(WIDTH), index.div(WIDTH))) as unknown as Node<"uvec4">;
  }

  /** Makes room for that many items, and has `words` uploaded before the next picture. */
  prepare(count: number): Uint32Array {
    const rows = Math.max(1, Math.ceil(count / WIDTH));
    const held = this.texture.image.height;
    // All of it is uploaded each time, so it shrinks too.
    if (rows > held || 2 * rows + 2 < held) {
      this.texture.dispose();
      this.texture = this.node.value = this.create(Math.ceil(rows * 1.1));
    }
    this.texture.needsUpdate = true;
    return this.words;
  }

  private create(rows: number): DataTexture {
    this.words = new Uint32Array(WIDTH * rows * this.wordsEach);
    const texture = new DataTexture(this.words, WIDTH, rows, FORMATS[this.wordsEach], UnsignedIntType);
    texture.needsUpdate = true;
    return texture;
  }
}
