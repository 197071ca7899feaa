"""Campaign Fredericksburg: the winter of 1862-63 on the Rappahannock."""
