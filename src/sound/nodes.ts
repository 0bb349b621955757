/** Moves a parameter smoothly, since a step is heard as a click. `seconds` is the time constant. */
export function glide(parameter: AudioParam, value: number, at: number, seconds = 0.03): void {
  if (Number.isFinite(value)) parameter.setTargetAtTime(value, at, seconds);
}

/** Connects each node to the next. */
export function chain(...nodes: AudioNode[]): void {
  for (let i = 1; i < nodes.length; i++) nodes[i - 1].connect(nodes[i]);
}

const noises = new WeakMap<BaseAudioContext, AudioBuffer>();
const NOISE_SECONDS = 3;

/** White noise, playing from `at` until it is stopped. `rate` slows it, which takes the treble out. */
export function startNoise(context: BaseAudioContext, at = 0, rate = 1): AudioBufferSourceNode {
  let buffer = noises.get(context);
  if (!buffer) {
    buffer = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
    const samples = buffer.getChannelData(0);
    for (let i = 0; i < samples.length; i++) samples[i] = 2 * Math.random() - 1;
    noises.set(context, buffer);
  }
  const source = new AudioBufferSourceNode(context, { buffer, loop: true, playbackRate: rate });
  source.start(at, Math.random() * NOISE_SECONDS);
  return source;
}

/** Makes a parameter wander at random by up to `depth`, about `rate` times a second. */
export function wobble(context: BaseAudioContext, parameter: AudioParam, depth: number, rate: number): void {
  const amount = new GainNode(context, { gain: depth });
  startNoise(context, 0, rate / context.sampleRate)
    .connect(amount)
    .connect(parameter);
}
