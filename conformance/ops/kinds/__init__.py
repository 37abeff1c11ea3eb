"""The five ways in which the family's ops move data, whatever their dialects call them."""
