package kind

import (
	"slices"
	"strings"

	"tracecheck/ingest"
)

// engineCategories are those that the engine and the editor print while a game
// runs, less the leading Log. Categories that print only outside play need not
// be here. Those about the game's own movement and scripts are left out on purpose.
var engineCategories = set(`
	AIModule Actor ActorComponent ActorFactory Analytics Animation AnimationCompression AssetCheck AssetEditorSubsystem
	AssetRegistry AutomationCommandLine AutomationController AutomationTest AutomationWorker Blueprint BlueprintDebug BlueprintLog
	Chaos ChaosDD Class Cmd CollectionManager Collision Config ConnectionDrawingPolicy ConsoleManager ConsoleResponse Cook Core
	CrowdFollowing CsvProfiler DebuggerCommands Demo DirectoryWatcher Engine EnhancedInput
	Exit FileCache FileHelpers FileManager GameMode GameState GameplayTags Garbage GlobalStatus HAL HMD Handshake Http Init
	IoDispatcher Iris Level LevelStreaming Linker LiveCoding Load MapCheck Material Memory MetaSound ModuleManager
	Navigation NavigationDataBuild NavigationPoint Net NetCore NetPackageMap NetSubObject NetTraffic NetVersion Niagara Obj OutputDevice
	PIE PackageName PacketHandlerLog PakFile Physics PlayLevel PlayerController PlayerManagement PluginManager PushModel Python RHI
	Renderer RendererCore SavePackage Serialization SkeletalMesh SkinnedMeshComp Sockets SourceControl Spawn Stall StaticMesh Stats
	Streaming SubsystemCollection Texture Trace UATHelper UMG UdpMessaging Viewport Windows World WorldSubsystemInput
	ZenServiceInstance Fab TurnkeySupport ChaosVDEditor Destructible TargetPlatformManager BlueprintEditorCompileResults
	Automation AutomationTestingLog EngineAutomationLatentCommand LevelSequenceEditor PlacementMode UnrealEdMisc Tracecheck
	NativeClassHierarchy AssetManager AssetTools AutoReimportManager AndroidPermission Android IOS Mac Linux BlueprintEditor BSPOps Certificate
	ClassViewer CookCommandlet CoreRedirects Curl DataTable Exec Factory Fbx Font GameFeatures HotReload ICUInternationalization ImageWrapper
	K2Compiler Kismet Landscape Launch LauncherProfile Localization MaterialEditor MemoryProfiler MeshDescriptionStatic MeshReduction
	MeshUtilities Messaging MoviePlayer MovieScene NFORDenoise Output PackageLocalizationCache PackageTools Paths PlatformFile PropertyNode
	RayTracing SandboxFile Sequencer SSL StreamableManager StringTable StudioTelemetry SymsLib TcpMessaging
	TextLocalizationManager TextLocalizationResource TimingProfiler Type UncontrolledChangelists UnrealNames Virtualization
	WebBrowser WinHttp WmfMedia XGEController ApexDestructibleAssetImport RenderDocPlugin`)

var enginePrefixes = strings.Fields(`Audio Content D3D DerivedData DeviceProfile EOS Editor Interchange IoStore Metal NNE Online OpenXR
	Shader Slate UObject Vulkan Windows WorldPartition`)

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

// IsEngine reports whether the engine or the editor printed a line, and not the game.
func IsEngine(e *ingest.Entry) bool {
	name := strings.TrimPrefix(e.Category, "Log")
	if e.Event != ingest.NoEvent || e.Continues || strings.Contains(e.Text[:min(len(e.Text), 48)], "UATHelper: ") ||
		name == "" && (strings.HasPrefix(e.Message, "Log file ") || strings.HasPrefix(e.Message, "Command not recognized")) {
		return true
	}
	return engineCategories[name] ||
		name != e.Category && slices.ContainsFunc(enginePrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
