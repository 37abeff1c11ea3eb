"""Source for jobs whose runtime holds two 4-bit integers in each byte, the first in the low half."""

_PACK = '''\
def pack_4_bits(array):
    """Returns the values two to a byte, the first in the low half."""
    halves = np.append(array.reshape(-1).view(np.uint8), np.uint8(0)) & 15
    return halves[:-1:2] | halves[1::2] << 4'''

_UNPACK = '''\
def unpack_4_bits(packed, shape):
    """Returns the bits of each value in a byte of its own."""
    pairs = packed.reshape(-1).view(np.uint8)
    return np.stack([pairs & 15, pairs >> 4], 1).reshape(-1)[: int(np.prod(shape))].reshape(shape)'''

PACKING = {"pack_4_bits": _PACK, "unpack_4_bits": _UNPACK}  # entries of a target's library
