// Espinas' sound, made on the spot. It is loaded only when asked for, and is told only what every screen shows.
const NOISE_RATE = 8000, NOISE_SECONDS = [47, 61];  // together they come round after 48 minutes
const DARKEST = 3, FADE = .4;
const HOURS = [0, -2, -4, -5, -7, -9, -10, -12, -14, -16];  // semitones: each Time chimes lower than the one before
const BELL = [[.5, .3, 1.3], [1, 1, 1], [1.19, .4, .8], [2, .35, .55], [2.74, .16, .35], [4.07, .06, .2]];  // pitch, level, length

export function open(context) {
  const sound = night(context);
  // The room falls silent once its game has left the page.
  const watch = setInterval(() => document.getElementById("night") || sound.darken(""), 1000);
  return {
    follow(darkness, volume, cues) {
      sound.turn(volume);
      sound.darken(darkness);
      if (context.state !== "running") context.resume();  // and what it missed stays missed
      else for (const cue of cues) sound.play(cue);
    },
    close() {
      clearInterval(watch);
      sound.turn(0);
      setTimeout(() => context.close(), 1000 * FADE * 3);
    },
  };
}

// On any context, so that it can be rendered offline. No level ever jumps, since a jump is a click.
export function night(context) {
  const gain = (level, to) => link(new GainNode(context, { gain: level }), to);
  const filter = (type, frequency, Q, to) => link(new BiquadFilterNode(context, { type, frequency, Q }), to);
  const glide = (param, value, seconds) => param.setTargetAtTime(value, context.currentTime, seconds / 3);
  const out = gain(0, context.destination), room = gain(0, out);

  // The room is noise: a draught, and pipes that it sets humming. An oscillator's hum would soon be heard to repeat.
  const gusts = gain(.2, room), draught = filter("lowpass", 520, 0, filter("lowpass", 900, 0, gusts));
  const unease = gain(0, room), hum = gain(2.2, room);
  const pipes = [[110, hum], [165, hum], [220, gain(.7, room)], [116.5, unease], [155.5, unease]]
    .map(([pitch, to]) => filter("bandpass", pitch, 45, filter("lowpass", 500, 0, to)));
  const air = gain(.5, draught);
  for (const pipe of pipes) air.connect(pipe);
  for (const seconds of NOISE_SECONDS) {
    const buffer = new AudioBuffer({ length: seconds * NOISE_RATE, sampleRate: NOISE_RATE });
    buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 2 - 1), 0);
    link(new AudioBufferSourceNode(context, { buffer, loop: true }), air).start();
  }
  for (const frequency of [.043, .071]) link(new OscillatorNode(context, { frequency }), gain(.05, gusts.gain)).start();

  function note(frequency, level, attack, length, { wait = 0, type = "sine", slide = 0, to = out } = {}) {
    const start = context.currentTime + .03 + wait, end = start + attack + length, envelope = gain(0, to);
    const source = link(new OscillatorNode(context, { type, frequency }), envelope);
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + attack)
      .exponentialRampToValueAtTime(level / 500, end).linearRampToValueAtTime(0, end + .05);
    if (slide) source.detune.setValueAtTime(0, start).linearRampToValueAtTime(slide, end);
    source.start(start);
    source.stop(end + .06);
  }
  const bell = (pitch, level, length, wait = 0) => {
    for (const [times, part, lasting] of BELL) note(pitch * times, level * part, .012, length * lasting, { wait });
  };
  const shrill = filter("lowpass", 2000, 0, filter("lowpass", 2000, 0, out));
  const CUES = {
    time: ({ hour }) => bell(660 * 2 ** (HOURS[hour] / 12), .08, 3.5),
    years: () => [0, 3, 7].forEach((step, at) => note(440 * 2 ** (-step / 12), .06, 1.2, 4, { wait: at * .7, slide: -50 })),
    thorn: () => {
      for (const pitch of [311, 330, 466, 494]) note(pitch, .04, .04, 2.6, { type: "sawtooth", slide: -220, to: shrill });
      note(82, .16, .02, 1.2, { slide: -700 });
    },
    death: () => bell(196, .14, 8, 1),  // as the candle goes out
    lost: () => [0, 2.2, 4.4].forEach((wait) => bell(175, .12, 7, wait)),
    dawn: () => [220, 277.2, 329.6, 440, 554.4].forEach((pitch, at) => note(pitch, .045, 1.8, 7, { wait: at * .5 })),
  };

  let darkNow = null, volumeNow = null;
  return {
    play: (cue) => CUES[cue.cue]?.(cue),
    turn(volume) {
      if (volume !== volumeNow) glide(out.gain, volume ** 2, FADE);
      volumeNow = volume;
    },
    // From 0 to DARKEST, or empty for silence.
    darken(darkness) {
      if (darkness === darkNow) return;
      darkNow = darkness;
      glide(room.gain, darkness === "" ? 0 : .36, 3);
      if (darkness === "") return;
      const depth = darkness / DARKEST;
      glide(draught.frequency, 520 - 330 * depth, 6);
      glide(unease.gain, 2.4 * depth, 6);
      for (const pipe of pipes) glide(pipe.detune, -400 * depth, 6);
    },
  };
}

function link(node, to) {
  node.connect(to);
  return node;
}
