"""Campaigns behind other libraries' interfaces."""
