"""Origins of World War II, with its Pacific board: diplomacy in two linked theaters."""
