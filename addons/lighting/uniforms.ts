// Saving and restoring the values that p5 has given a shader.
import type { Shader } from '../../lib/p5/internals.js';
import type { Surface } from '../../lib/p5/surface.js';

export type Uniforms = [name: string, value: unknown][];

export function uniformsOf(shader: Shader): Uniforms {
  return Object.entries(shader.uniforms).flatMap(([name, { _cachedData: value }]): Uniforms =>
    value === undefined
      ? []
      : [[name, Array.isArray(value) || value instanceof Float32Array ? value.slice() : value]],
  );
}

export function setUniforms({ renderer }: Surface, shader: Shader, uniforms: Uniforms): void {
  // Or p5 2.x would take `uSampler` for the sketch's own choice, and stop managing it.
  renderer._settingFillUniforms = true;
  for (const [name, value] of uniforms) shader.setUniform(name, value);
  renderer._settingFillUniforms = false;
}
