"""Games as logs of steps, with their Journeys and rulings."""
