"""Survival acts, one to a module."""
