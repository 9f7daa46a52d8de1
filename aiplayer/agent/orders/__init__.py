"""Taking orders from owners and programs: each is answered at once, refused or queued."""
