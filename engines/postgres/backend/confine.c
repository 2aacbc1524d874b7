// What a script may do. Its role owns the schema public, and can reach no file and no program.
#include "backend.h"

#include <miscadmin.h>
#include <tcop/utility.h>
#include <utils/acl.h>

// A dump names the roles of another cluster. None of this bears on an answer.
static bool only_concerns_roles(const Node *statement) {
  const AlterTableStmt *alter = (const AlterTableStmt *)statement;
  if (IsA(statement, AlterTableStmt))
    return list_length(alter->cmds) == 1 &&
           linitial_node(AlterTableCmd, alter->cmds)->subtype == AT_ChangeOwner;
  return IsA(statement, AlterOwnerStmt) || IsA(statement, GrantStmt) ||
         IsA(statement, AlterDefaultPrivilegesStmt);
}

// An ordinary role could still load a trusted extension or a plug-in.
static void process_utility(PlannedStmt *plan, const char *sql, bool is_read_only,
                            ProcessUtilityContext context, ParamListInfo parameters,
                            QueryEnvironment *environment, DestReceiver *receiver,
                            QueryCompletion *completion) {
  const Node *statement = plan->utilityStmt;
  if (IsA(statement, CreateExtensionStmt) || IsA(statement, LoadStmt))
    ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
            errmsg("planfuzz does not let a script load code"));
  // Inside a transaction, only the part of a VACUUM that is an ANALYZE could run.
  bool is_vacuum = IsA(statement, VacuumStmt) && ((const VacuumStmt *)statement)->is_vacuumcmd;
  if (!is_vacuum && !only_concerns_roles(statement))
    standard_ProcessUtility(plan, sql, is_read_only, context, parameters, environment, receiver,
                            completion);
}

// As inside a SECURITY DEFINER function, SET ROLE and SET SESSION AUTHORIZATION are then refused.
void confine_scripts(void) {
  ProcessUtility_hook = process_utility;
  SetUserIdAndSecContext(get_role_oid("script", false), SECURITY_LOCAL_USERID_CHANGE);
}
