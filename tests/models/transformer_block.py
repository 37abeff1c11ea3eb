"""A transformer block with an embedding, a causal mask and top-k routing."""

import jax
import jax.numpy as jnp
import numpy as np

rng = np.random.default_rng(0)
EMBEDDING = rng.standard_normal((20000, 64), np.float32)
ROUTER = rng.standard_normal((64, 8), np.float32)
EXPERTS = rng.standard_normal((8, 64, 64), np.float32)


def block(tokens):
    with jax.named_scope("embed"):
        x = jnp.take(EMBEDDING, tokens, axis=0)
    with jax.named_scope("attend"):
        causal = jnp.tril(jnp.ones((tokens.shape[1],) * 2, bool))
        scores = jnp.where(causal, x @ x.mT, -1e9)
        x = x + jax.nn.softmax(scores) @ x
    with jax.named_scope("route"):
        logits = x @ ROUTER
        _, chosen = jax.lax.top_k(logits, 2)
        gates = jax.nn.softmax(jnp.take_along_axis(logits, chosen, axis=-1))
        return jnp.einsum("bsk,bsd,bskde->bse", gates, x, jnp.asarray(EXPERTS)[chosen])
