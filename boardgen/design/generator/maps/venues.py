"""The word lists for each theme. Each room name contains a keyword that selects its furniture artwork."""

from typing import NamedTuple


class Venue(NamedTuple):
    """Comma-separated word lists for one theme. A front or back area is written as `name: node label`."""

    title_templates: str  # each has a placeholder for a venue name
    venue_names: str
    owners: str
    motive_templates: str  # semicolon-separated, with {owner} and {loot} placeholders
    loot: str
    keys: str
    vaults: str
    large_rooms: str
    small_rooms: str
    corridors: str
    front_areas: str
    back_areas: str
    courtyards: str
    hiding_places: str
    outdoor_hiding_places: str
    guards: str


def split_word_list(word_list: str, separator: str = ",") -> list[str]:
    return [word.strip() for word in word_list.split(separator)]


VENUES = {
    "manor": Venue(
        title_templates="{} Hall, {} House, {} Grange, Midnight at {}, A Guest at {}, The {} Affair, Lights Out at {}",
        venue_names="Ashcombe, Thornfold, Larkmere, Wychwood, Pellam, Harrowby, Foxhollow, Marlstone, Quillon, "
        "Rookhaven, Elderby, Nettlecott, Dunmarrow, Sallowfield",
        owners="the Dowager, the Colonel, your great-aunt, the old Judge, the Countess, the new squire",
        motive_templates="{owner} won {loot} from your family with a marked deck; "
        "{owner} borrowed {loot} thirty years ago, and has stopped answering letters; "
        "{owner} means to sell {loot} at breakfast, to a buyer who asks no questions; "
        "{owner} has insured {loot} twice over, and is planning a small fire",
        loot="emeralds, true will, miniature, love letters, tiara, violin, gold watch, rare orchid, deeds",
        keys="brass key, silver key, ivory key",
        vaults="Private Study, Private Gallery, Master Bedroom, Family Archive",
        large_rooms="Ballroom, Library, Dining Room, Music Room, Long Gallery, Billiard Room, Conservatory, "
        "Drawing Room, Kitchen, Great Hall, Orangery",
        small_rooms="Pantry, Parlour, Bathroom, Guest Room, Nursery, Wine Cellar, Cloakroom, Estate Office, "
        "Smoking Room, Laundry, Chapel, Salon",
        corridors="Passage, Landing, Back Passage, Hallway",
        front_areas="Drive: Lodge gate, Lawn: Ha-ha, Terrace: Steps, Park: Stile",
        back_areas="Garden: Wicket, Orchard: Ladder, Stable Yard: Pony trap, Rose Garden: Old wall",
        courtyards="Courtyard, Fountain Court",
        hiding_places="Curtains, Screen, Alcove, Tall clock, Dust sheet, Cupboard",
        outdoor_hiding_places="Laurels, Topiary, Ivy",
        guards="the butler, the footman, the housekeeper, the valet, the cook, the nephew, the governess",
    ),
    "bank": Venue(
        title_templates="The {} Trust, {} and Sons, The {} Job, {} Savings, After Hours at {}, The {} Account",
        venue_names="Gannet, Halloran, Tolliver, Crane Street, Meridew, Northgate, Pennifold, Ostler, Corbel, "
        "Albemarle, Kestrel, Drummock, Farthing, Lockyer",
        owners="the chairman, the manager, the receiver, the senior partner, the mayor's banker",
        motive_templates="{owner} took {loot} as surety for a loan that was repaid long ago; "
        "{owner} leaves the country tomorrow, and so will {loot}; "
        "{owner} has sworn in court that nobody ever saw {loot}; "
        "{owner} has boasted all over town that no thief could reach {loot}",
        loot="bonds, ledger, gold bars, diamonds, pension fund, banknotes, contract, sovereigns, black book",
        keys="vault key, master key, pass card",
        vaults="Vault, Strongroom, Chairman's Office, Safe Room",
        large_rooms="Banking Hall, Lobby, Loans Office, Records, Foyer, Clerks' Office, Coin Gallery, Atrium, "
        "Archive, Staff Lounge, Reception",
        small_rooms="Security, Boiler Room, Server Room, Cloakroom, Manager, Store, Post Office, Canteen, "
        "Switch Room, Washroom, Tellers, Study",
        corridors="Corridor, Staff Passage, Hallway, Back Corridor",
        front_areas="Street: Bus stop, Square: Kiosk, High Street: Doorway, Terrace: Steps",
        back_areas="Alley: Van, Yard: Gate, Parking Bay: Taxi, Side Road: Bicycle",
        courtyards="Courtyard, Inner Court",
        hiding_places="Coat rack, Cupboard, Pillar, Alcove, Big fern, Mail cart",
        outdoor_hiding_places="Bins, Awning, Shadows",
        guards="the night porter, the watchman, the auditor, the cashier, the cleaner, the detective",
    ),
    "station": Venue(
        title_templates="{} Station, Outpost {}, Whiteout at {}, {} Base, The {} Signal, Long Night at {}",
        venue_names="Petrel, Borealis, Skua, Cape Sorrow, Halcyon, Narwhal, Tern Point, Vesper, Blue Ridge, "
        "Fulmar, Kelvin, Last Light, Ptarmigan, Zenith",
        owners="the Director, the Commander, the company, the chief scientist, a rival expedition",
        motive_templates="{owner} has cut the radio, so that nobody will hear about {loot}; "
        "{owner} will send {loot} to the bottom of the sea when the storm lifts; "
        "{owner} is taking the credit for {loot}, after three winters of your work; "
        "{owner} has reported {loot} lost in a crevasse, but you know better",
        loot="ice core, logbook, meteorite, prototype, survey maps, serum, data tapes, black box, samples",
        keys="key card, hatch key, pass card",
        vaults="Secure Lab, Command Deck, Data Core, Cold Store",
        large_rooms="Laboratory, Mess, Control Room, Hangar, Hydroponics, Crew Quarters, Reactor, Cargo Bay, "
        "Engine Room, Garage, Dormitory",
        small_rooms="Radio Room, Sickbay, Galley, Airlock, Stores, Generator, Server Room, Cabin, Boiler, "
        "Laundry, Comms, Bunks",
        corridors="Tunnel, Main Corridor, Link Passage, Service Tunnel",
        front_areas="Ice Road: Flag, Snowfield: Drift, Ridge: Cairn, Supply Road: Marker",
        back_areas="Yard: Snowcat, Airstrip: Plane, Fuel Yard: Sledge, Ice Shelf: Skis",
        courtyards="Inner Yard, Mast Yard",
        hiding_places="Locker, Parkas, Crate, Pipes, Tarpaulin, Hatch",
        outdoor_hiding_places="Snow hole, Drums, Tent",
        guards="the engineer, the medic, the radio operator, the pilot, the cook, the geologist",
    ),
    "dungeon": Venue(
        title_templates="{} Keep, Under {}, The Halls of {}, The {} Hoard, {} Deep, Torchlight in {}",
        venue_names="Grimsallow, Karrow, Blackfen, Morrowgate, Hagstone, Wormwell, Duskhold, Irongrave, Skarn, "
        "Cinderholt, Old Varn, Ravenmoor, Gallowmere, Thrum",
        owners="the Baron, the Abbot, the goblin king, the sorceress, the tax collector, the Warden",
        motive_templates="{owner} carried off {loot} from your village on the night of the fair; "
        "{owner} needs {loot} for a rite at the new moon, which is tomorrow; "
        "{owner} has hanged three thieves for so much as looking at {loot}; "
        "{owner} holds {loot} to ransom, and you have already spent the ransom",
        loot="crown, grimoire, chalice, dragon egg, charter, moonstone, relics, war horn, royal seal",
        keys="iron key, bone key, rusty key",
        vaults="Treasury, Hoard, Inner Sanctum, King's Tomb",
        large_rooms="Great Hall, Crypt, Throne Room, Barracks, Temple, Catacombs, Banquet Hall, Cavern, Prison, "
        "Library, Armoury",
        small_rooms="Cell, Guardroom, Shrine, Kitchen, Cellar, Ossuary, Grotto, Larder Store, Chapel, Lair, "
        "Laboratory, Tomb",
        corridors="Passage, Tunnel, Low Passage, Dark Tunnel",
        front_areas="Ravine: Rope, Old Road: Milestone, Ledge: Goat track, Causeway: Ford",
        back_areas="Yard: Postern, Gully: Mule, Quarry: Ladder, Shore: Boat",
        courtyards="Well Court, Sunken Court",
        hiding_places="Niche, Barrel, Tapestry, Shadows, Rubble, Pillar",
        outdoor_hiding_places="Boulder, Cleft, Brambles",
        guards="the gaoler, the sergeant, the acolyte, the troll, the steward, the torchbearer",
    ),
}


# Each has a placeholder for the number of missions.
CAMPAIGN_TITLES = "{} Quiet Nights, {} Locked Doors, The {} Errands, {} Debts to Settle, {} Moonless Nights"
CAMPAIGN_INTROS = (
    "You swore that you had retired, but there are {} names left in your notebook.; "
    "A letter with no signature lists {} addresses, and the fee grows with each.; "
    "The guild will take you back on one condition: {} jobs, and not a witness to any of them."
)
NUMBER_WORDS = split_word_list("no, one, two, three, four, five, six, seven, eight")


def get_venue(theme: str) -> Venue:
    """Return the venue for `theme`. Other themes use the bank, since they have office furniture."""
    return VENUES.get(theme, VENUES["bank"])
