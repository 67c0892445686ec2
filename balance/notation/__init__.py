"""The notation of dice, amounts and conditions, in which track races and questions of odds are written."""
