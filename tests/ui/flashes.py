"""WCAG 2.3.1's general flash threshold, measured pixel by pixel on frames of sRGB bytes.

A flash is a pair of opposing changes in relative luminance, each of 0.1 or more, with the darker side below
0.8. More than three in any second may cover at most a quarter of any 10° of the view, which WCAG takes to be
a third of the screen each way. Its exemption for fine, balanced patterns is not claimed.
"""

import numpy as np

LIMIT = 0.25
_CHANGES = 7  # three flashes and a half

_levels = np.arange(256) / 255
_LINEAR = np.where(_levels <= 0.04045, _levels / 12.92, ((_levels + 0.055) / 1.055) ** 2.4).astype(np.float32)


def luminance(rgb):
    return 0.2126 * _LINEAR[rgb[..., 0]] + 0.7152 * _LINEAR[rgb[..., 1]] + 0.0722 * _LINEAR[rgb[..., 2]]


def flashing_share(frames, rate):
    """The largest share of any field of view that flashes too often in any one second."""
    changes = np.cumsum(list(_changes(map(luminance, frames))), axis=0, dtype=np.int16)
    assert len(changes) > rate, "it takes more than a second of frames"
    return max(map(_densest, changes[rate:] - changes[:-rate] >= _CHANGES))


def _changes(frames):
    """For each frame, the pixels that have just completed a change opposed to their last one."""
    low = high = next(frames)
    heading = np.zeros(low.shape, np.int8)
    yield heading != 0
    for now in frames:
        rises = (heading <= 0) & (now - low >= 0.1) & (low < 0.8)
        falls = (heading >= 0) & (high - now >= 0.1) & (now < 0.8)
        heading = np.where(rises, 1, np.where(falls, -1, heading))
        low, high = np.where(falls, now, np.minimum(low, now)), np.where(rises, now, np.maximum(high, now))
        yield rises | falls


def _densest(is_flashing):
    down, across = (side // 3 for side in is_flashing.shape)
    sums = np.pad(is_flashing.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32), ((1, 0), (1, 0)))
    strips = sums[down:] - sums[:-down]
    return (strips[:, across:] - strips[:, :-across]).max() / (down * across)
