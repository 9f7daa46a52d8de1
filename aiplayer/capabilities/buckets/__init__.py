"""Filling buckets."""
