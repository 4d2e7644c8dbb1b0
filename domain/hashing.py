"""The one hash function. It is `hashlib`'s own, without OpenSSL, which every command would load."""

from _blake2 import blake2b

__all__ = ["blake2b"]
