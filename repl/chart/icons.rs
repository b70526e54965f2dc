//! The words that `icon` may be, and their drawings.
//!
//! Most are Material Design Icons by Pictogrammers, under the Apache License 2.0. All are 24 units on a side.

use icondata_core::IconData;
use icondata_mdi as mdi;
use serde_json::Value;

/// Our own, for what that set lacks.
const DRAWN: [(&str, &str); 7] = [
    (
        "zombie",
        "M9.5 1.5a2.6 2.6 0 1 0 .1 0zM7 7.5h14v2.2h-8.6l-.2 1H19v2h-7.2l-.3 1.6 3 3.2V23H12v-4.4l-2.7-2.2-1.3 3L5 23l-2-1.6 2.8-3.3.7-4.1z",
    ),
    (
        "brute",
        "M12 1.5a2.5 2.5 0 1 0 .1 0zM5 6h4l3 1.5L15 6h4l3 5 .5 7h-4l-.5-6-1.5-1-.5 5 1.5 7h-4L12 17l-1.5 6h-4L8 16l-.5-5L6 12l-.5 6h-4L2 11z",
    ),
    (
        "crawler",
        "M1 19l3-9 4-3h7l2 1.5 3-1.5 3 2.5-1.5 3 1.5 4-1.2.5-2-4L17 13l2.5 6H16l-2.5-5.5H9l1.5 5.5H7l-1.2-5.5L4 19z",
    ),
    ("golem", "M9 1h6v5H9zM6 7h12l-2 9H8zM1 8l4-1v11H1zM23 8l-4-1v11h4zM7.5 17H11v6H6.5zM16.5 17H13v6h4.5z"),
    (
        "tentacle",
        "M5 23c0-6 6-8 6-12 0-2-2-2-2-5 0-3 3-5 6-5 3 0 5 2 5 4.5-1-1.5-2.5-2-4-2s-3 1-3 2.5c0 2 4 2.5 4 6.5 0 4-2 6 1 10.5z",
    ),
    ("body", "M3.5 12a2.5 2.5 0 1 0 .1 0zM7 12.5h8l3-2.5 5 5-1.5 1.5L18 13l-1.5 1.5L21 17v.5H7zM1 19h22v2H1z"),
    ("rifle", "M1 10h5l1-1h7V8h2v1h7v2h-5v1.5h-5l.5 4H11l-.7-3.5H8L2.5 16H1z"),
];

#[rustfmt::skip]
static FROM_THE_SET: &[(&str, &IconData)] = &[
    ("person", mdi::MdiAccount), ("man", mdi::MdiFaceMan), ("woman", mdi::MdiFaceWoman),
    ("child", mdi::MdiHumanChild), ("officer", mdi::MdiAccountTieHat), ("worker", mdi::MdiAccountHardHat),
    ("agent", mdi::MdiFaceAgent), ("doctor", mdi::MdiDoctor), ("ninja", mdi::MdiNinja), ("wizard", mdi::MdiWizardHat),
    ("cowboy", mdi::MdiAccountCowboyHat), ("suit", mdi::MdiAccountTie), ("crowd", mdi::MdiAccountGroup),
    ("runner", mdi::MdiRun), ("pawn", mdi::MdiChessPawn), ("knight", mdi::MdiChessKnight),
    ("rook", mdi::MdiChessRook), ("crown", mdi::MdiCrown), ("skull", mdi::MdiSkull),
    ("bones", mdi::MdiSkullCrossbones), ("ghost", mdi::MdiGhost), ("alien", mdi::MdiAlien),
    ("devil", mdi::MdiEmoticonDevil), ("dead", mdi::MdiEmoticonDead), ("dog", mdi::MdiDogSide), ("paw", mdi::MdiPaw),
    ("bird", mdi::MdiBird), ("bat", mdi::MdiBat), ("snake", mdi::MdiSnake), ("spider", mdi::MdiSpider),
    ("beetle", mdi::MdiLadybug), ("bug", mdi::MdiBug), ("rat", mdi::MdiRodent), ("shark", mdi::MdiShark),
    ("jellyfish", mdi::MdiJellyfish), ("bee", mdi::MdiBee), ("fish", mdi::MdiFish), ("fang", mdi::MdiTooth),
    ("eye", mdi::MdiEye), ("germ", mdi::MdiVirus), ("robot", mdi::MdiRobot), ("war-robot", mdi::MdiRobotAngry),
    ("robot-arm", mdi::MdiRobotIndustrial), ("drone", mdi::MdiQuadcopter), ("turret", mdi::MdiTelescope),
    ("sword", mdi::MdiSword), ("swords", mdi::MdiSwordCross), ("knife", mdi::MdiKnifeMilitary),
    ("axe", mdi::MdiAxeBattle), ("bow", mdi::MdiBowArrow), ("club", mdi::MdiBaseballBat), ("hammer", mdi::MdiHammer),
    ("spear", mdi::MdiSpear), ("staff", mdi::MdiMagicStaff), ("pistol", mdi::MdiPistol),
    ("bullets", mdi::MdiAmmunition), ("magazine", mdi::MdiMagazinePistol), ("bomb", mdi::MdiBomb),
    ("rocket", mdi::MdiRocketLaunch), ("fist", mdi::MdiBoxingGlove), ("shield", mdi::MdiShield),
    ("target", mdi::MdiTarget), ("crosshair", mdi::MdiCrosshairsGps), ("saw", mdi::MdiSawBlade), ("key", mdi::MdiKey),
    ("keycard", mdi::MdiCardAccountDetails), ("lock", mdi::MdiLock), ("unlocked", mdi::MdiLockOpenVariant),
    ("herb", mdi::MdiLeaf), ("plant", mdi::MdiSprout), ("flower", mdi::MdiFlower), ("mushroom", mdi::MdiMushroom),
    ("medkit", mdi::MdiMedicalBag), ("pill", mdi::MdiPill), ("syringe", mdi::MdiNeedle), ("spray", mdi::MdiSpray),
    ("flask", mdi::MdiFlask), ("potion", mdi::MdiBottleTonic), ("fuel", mdi::MdiFuel), ("wrench", mdi::MdiWrench),
    ("gear", mdi::MdiCog), ("battery", mdi::MdiBattery), ("chip", mdi::MdiChip), ("torch", mdi::MdiFlashlight),
    ("radio", mdi::MdiRadioHandheld), ("mask", mdi::MdiFaceMask), ("boot", mdi::MdiShoePrint),
    ("bag", mdi::MdiBagPersonal), ("box", mdi::MdiPackageVariantClosed), ("chest", mdi::MdiTreasureChest),
    ("coin", mdi::MdiCircleMultiple), ("gem", mdi::MdiDiamondStone), ("medal", mdi::MdiMedal),
    ("book", mdi::MdiBookOpenVariant), ("note", mdi::MdiFileDocument), ("map", mdi::MdiMap),
    ("puzzle", mdi::MdiPuzzle), ("card", mdi::MdiCards), ("die", mdi::MdiDiceMultiple),
    ("extinguisher", mdi::MdiFireExtinguisher), ("typewriter", mdi::MdiTypewriter), ("tape", mdi::MdiCassette),
    ("door", mdi::MdiDoor), ("exit", mdi::MdiExitRun), ("stairs", mdi::MdiStairs), ("ladder", mdi::MdiLadder),
    ("lift", mdi::MdiElevatorPassenger), ("window", mdi::MdiWindowClosedVariant), ("fence", mdi::MdiFence),
    ("barrier", mdi::MdiBoomGate), ("barrel", mdi::MdiBarrel), ("pillar", mdi::MdiPillar), ("rock", mdi::MdiTerrain),
    ("tree", mdi::MdiPineTree), ("water", mdi::MdiWaves), ("grave", mdi::MdiGraveStone), ("web", mdi::MdiSpiderWeb),
    ("camera", mdi::MdiCctv), ("computer", mdi::MdiMonitor), ("switch", mdi::MdiToggleSwitch),
    ("portal", mdi::MdiOrbitVariant), ("house", mdi::MdiHome), ("flag", mdi::MdiFlag),
    ("helicopter", mdi::MdiHelicopter), ("car", mdi::MdiCar), ("train", mdi::MdiTrain), ("shop", mdi::MdiStore),
    ("scales", mdi::MdiScaleBalance), ("heart", mdi::MdiHeart), ("broken-heart", mdi::MdiHeartBroken),
    ("blood", mdi::MdiWater), ("fire", mdi::MdiFire), ("smoke", mdi::MdiSmoke), ("lightning", mdi::MdiLightningBolt),
    ("ice", mdi::MdiSnowflake), ("storm", mdi::MdiWeatherLightningRainy), ("moon", mdi::MdiWeatherNight),
    ("sun", mdi::MdiWhiteBalanceSunny), ("star", mdi::MdiStar), ("sparkle", mdi::MdiCreation),
    ("biohazard", mdi::MdiBiohazard), ("radiation", mdi::MdiRadioactive), ("warning", mdi::MdiAlert),
    ("question", mdi::MdiHelp), ("clock", mdi::MdiClockOutline), ("hourglass", mdi::MdiTimerSand),
    ("search", mdi::MdiMagnify), ("hand", mdi::MdiHandBackRight), ("up", mdi::MdiArrowUpBold),
    ("cycle", mdi::MdiAutorenew), ("tick", mdi::MdiCheckBold), ("cross", mdi::MdiCloseThick),
    ("plus", mdi::MdiPlusThick), ("trophy", mdi::MdiTrophy), ("spawn", mdi::MdiFlare), ("pin", mdi::MdiMapMarker),
    ("undo", mdi::MdiUndoVariant), ("redo", mdi::MdiRedoVariant), ("bulb", mdi::MdiLightbulbOn),
    ("share", mdi::MdiShareVariant), ("menu", mdi::MdiMenu), ("zoom-in", mdi::MdiMagnifyPlusOutline),
    ("zoom-out", mdi::MdiMagnifyMinusOutline), ("fit", mdi::MdiFitToScreenOutline),
    ("contrast", mdi::MdiThemeLightDark), ("pointer", mdi::MdiCursorDefault), ("brush", mdi::MdiBrush),
    ("tiles", mdi::MdiViewDashboard), ("eraser", mdi::MdiEraser), ("wall", mdi::MdiWall), ("arch", mdi::MdiDoorOpen),
    ("move", mdi::MdiCursorMove), ("zone", mdi::MdiSelectGroup), ("turn", mdi::MdiRotateRight),
    ("printer", mdi::MdiPrinter),
];

/// Each word with the SVG elements that draw it.
fn drawings() -> impl Iterator<Item = (&'static str, String)> {
    let drawn = DRAWN.iter().map(|(word, path)| (*word, format!("<path d=\"{path}\"/>")));
    drawn.chain(FROM_THE_SET.iter().map(|(word, icon)| (*word, icon.data.into())))
}

pub fn all() -> Value {
    drawings().collect()
}

pub fn drawing(word: &str) -> Option<String> {
    drawings().find(|(own, _)| *own == word).map(|(_, drawing)| drawing)
}
