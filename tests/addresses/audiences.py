"""Who may use each address, by its name. An address that is missing here fails the tests.

A name alone stands for reading and writing. With a colon, it stands for one of the two.
"""

NAMES = {
    "anyone": """
        health schema api site:join site:demo-sign-in
        site:latest-release site:public-release site:public-questions site:public-question site:public-figure
        site:public-file
        account_login account_logout account_signup account_inactive account_reset_password
        account_reset_password_done account_reset_password_from_key account_reset_password_from_key_done
        mfa_authenticate socialaccount_signup openid_connect_login openid_connect_callback
    """,
    "signed in": """
        home site:account site:token-create site:token-revoke site:disconnect site:sign-in-again
        site:personal-data site:download-personal-data
        account_change_password account_set_password account_reauthenticate socialaccount_connections
        mfa_reauthenticate mfa_index mfa_activate_totp mfa_deactivate_totp mfa_view_recovery_codes
        mfa_generate_recovery_codes
        api:project-list:read api:project-join
    """,
    "administrator": """
        site:accounts site:toggle-administrator site:password-link site:two-factor-reset site:log
        site:project-create site:project-adopt
        site:models site:model-add site:model-edit site:model-test site:model-resume site:model-remove
        api:project-list:write api:site-event-list api:model-list api:model-detail api:model-test
    """,
    "member": """
        overview people agree agree-to-terms board inbox notice-open
        questions question-create question question-history
        stages stage attempt attempts proofs
        chats shared-chats chat-start chat-from-question chat-from-attempt chat chat-comment chat-replies
        results stage-results question-results cross-table table-file figure-file
        review-panel finding-raise finding-confirm comment try-blind give-up peer-review unassign
        api:project-detail:read api:member-list api:project-consent api:project-lineup:read
        api:question-list api:question-detail:read api:question-revisions
        api:question-screening-screening:read
        api:stage-list:read api:stage-detail:read api:attempt-list api:attempt-detail
        api:project-results-results api:project-results-table api:project-results-figure
        api:chat-list api:chat-detail api:chat-comments
        api:finding-list api:finding-detail api:finding-act
        api:question-review-raise-finding api:question-review-reviews:read
        api:question-peer-comments api:question-peer-peer-reviews api:question-peer-try-blind
    """,
    "author": """
        question-edit question-preview question-save question-kind question-revise question-add-author
        question-discard question-delete question-withdraw question-restore
        screening screen submit revision-effect check-draft check-proof run-script attempt-appeal
        finding-dispute finding-adopt finding-apply finding-resolve
        chat-from-editor chat-send chat-stop chat-share chat-to-draft
        api:question-detail:write api:question-withdraw api:question-restore
        api:question-screening-screening:write api:question-screening-submit api:attempt-appeal
        api:finding-adopt api:finding-dispute api:chat-messages api:chat-sharing api:chat-stop
    """,
    "reviewer": """
        grading audit audit-check review
    """,
    "reviewer or author": """
        attempt-decide grading-decide grade-proof api:attempt-overrule api:attempt-proof-proof
    """,
    "organiser or author": """
        api:question-review-reviews:write
    """,
    "organiser": """
        settings log lineup spending grant-credit declare-no-training waive let-stand
        invitation-create invitation-revoke member-role member-remove board-show-code board-hide-code
        question-upload attempt-upload describe-models
        stage-create stage-edit stage-delete stage-prompt-pack stage-by-hand stage-start stage-pilot
        stage-pause stage-resume stage-cancel stage-retry-failed stage-retry-interrupted stage-accept-cut-offs
        ask-verifiers
        ask-judges audit-draw regrade verifiers verifiers-file label-upload trial trial-pause trial-resume
        review-all review-question decide-many question-decide remind assign assign-automatically
        finding-dismiss
        export releases release-create release release-delete release-publish release-take-down sequel
        api:project-detail:write api:member-detail api:invitation-list api:invitation-detail api:event-list
        api:project-lineup:write api:project-credit api:project-ledger api:project-readiness
        api:question-upload api:attempt-upload
        api:stage-list:write api:stage-detail:write api:stage-act api:stage-forecast api:stage-prompt-pack
        api:trial-list api:trial-detail api:trial-upload api:trial-pause api:trial-resume
        api:question-review-decision api:question-peer-assign
        api:project-export api:project-sequel api:release-list api:release-detail api:release-act
        api:release-results
    """,
}

AUDIENCES = {
    key: audience
    for audience, names in NAMES.items()
    for name in names.split()
    for key in ([name] if name.endswith((":read", ":write")) else [f"{name}:read", f"{name}:write"])
}

_MEMBERS = {"author", "contributor", "blind reviewer", "organiser"}
_SIGNED_IN = _MEMBERS | {"outsider", "administrator", "other organiser", "removed"}
ADMITTED = {
    "anyone": _SIGNED_IN | {"anonymous"},
    "signed in": _SIGNED_IN,
    "administrator": {"administrator"},
    "member": _MEMBERS,
    "author": {"author"},
    "reviewer": {"blind reviewer", "organiser"},
    "reviewer or author": {"blind reviewer", "organiser", "author"},
    "organiser or author": {"organiser", "author"},
    "organiser": {"organiser"},
}


def admits(name, method, visitor):
    return visitor in ADMITTED[AUDIENCES[f"{name}:{'read' if method == 'GET' else 'write'}"]]
